// The page: one row at a time, and what each button and key does.

const byId = (id) => document.getElementById(id);
const say = (text) => (byId("message").textContent = text);

const sheet = JSON.parse(byId("sheet").textContent);
const work = new Work(sheet, () => say("This browser cannot keep your work. Choose Save answers before you leave."));
let current = work.recall("place") ?? 0;
let controls = new Map();
let isAsTyped = false;

function showCase() {
  const row = sheet.rows[current];
  const parts = sheet.shown.filter(([column]) => column in row.text).map(([column, heading]) => {
    const body = element("div");
    // The HTML was made by evalsuite, with every word of the case escaped.
    if (column in row.html && !isAsTyped) body.innerHTML = row.html[column];
    else body.append(element("p", { className: "text", dir: "auto" }, row.text[column]));
    const part = element("section", {}, element("h2", { className: "kicker" }, heading), body);
    part.dataset.column = column;
    return part;
  });
  byId("case").replaceChildren(...parts);
}

function showRow(index) {
  work.keep(current, work.rows[current]);
  current = Math.max(0, Math.min(index, sheet.rows.length - 1));
  work.keep("place", current);
  drawRow();
  leaveField();
  scrollTo(0, 0);
}

function drawRow() {
  const page = { choose, write, leaveField, moveOn };
  controls = new Map(sheet.questions.map((one) => [one, CONTROLS[one.kind](one, work, current, page)]));
  byId("questions").replaceChildren(...[...controls.values()].map((control) => control.element));
  showCase();
  refresh();
}

function refresh() {
  const asked = work.asked(current);
  for (const [question, control] of controls) {
    control.element.hidden = !asked.includes(question);
    control.refresh();
  }
  const total = sheet.rows.length;
  const done = sheet.rows.filter((_, index) => work.isDone(index)).length;
  Object.assign(byId("progress"), { max: total, value: done });
  byId("count").textContent = `${done} of ${total} done`;
  byId("position").textContent = `Row ${current + 1}${work.isDone(current) ? " ✓" : ""}`;
  byId("save").classList.toggle("due", !work.isHandedBack);
  byId("undo").disabled = !work.history.length;
}

function leaveField() {
  byId("case").focus({ preventScroll: true });
}

// An answer that raises a text question opens it. Otherwise a finished row gives way to the next.
function choose(question, value) {
  const isTakenBack = question.optional && work.value(current, question.column) === value;
  work.answer(current, question, isTakenBack ? "" : value);
  say("");
  refresh();
  const needsIt = ([column, values]) => column === question.column && !values.includes("");
  const raised = work.asked(current).find((one) => one.kind === "text" && one.when.some(needsIt));
  if (raised) controls.get(raised).open();
  else moveOn();
}

function write(question, text) {
  work.answer(current, question, text);
  refresh();
}

function moveOn() {
  leaveField();
  if (work.isDone(current)) showUnfinished();
}

function showUnfinished() {
  const next = work.nextUnfinished(current);
  if (next !== undefined) return showRow(next);
  say("Every row is done. Choose Save answers, and send back that file.");
  byId("save").focus();
}

function takeOffer() {
  const { offers } = sheet.rows[current];
  const question = work.missing(current).find(({ column }) => column in offers);
  if (question) choose(question, offers[question.column]);
  else moveOn();
}

function undo() {
  say("");
  showRow(work.undo() ?? current);
}

function toggleAsTyped() {
  isAsTyped = !isAsTyped;
  byId("typed")?.setAttribute("aria-pressed", isAsTyped);
  showCase();
}

function save() {
  saveAnswers(work);
  say(`Saved as ${sheet.file}, among your downloads. Send back that file.`);
  refresh();
}

async function load({ target }) {
  try {
    const taken = loadAnswers(work, await target.files[0].text());
    showRow(work.nextUnfinished(-1) ?? 0);
    say(`Rows taken from the file: ${taken}.`);
  } catch (error) {
    say(error.message);
  }
  target.value = "";
}

// On a keyboard for another script, a key goes by its place.
function keyOf({ key, code }) {
  if (/^Digit/.test(code) && key !== "/") return code.at(-1);
  if (/^[ -~]+$/.test(key)) return key.length === 1 ? key.toLowerCase() : key;
  return { Period: ".", Slash: "/" }[code] ?? code.replace("Key", "").toLowerCase();
}

function actionFor(event) {
  const key = keyOf(event);
  if (event.ctrlKey || event.metaKey) return key === "s" ? save : undefined;
  if (event.altKey) return undefined;
  if (event.target.matches("input, textarea")) return key === "Escape" ? leaveField : undefined;
  if (key === "ArrowLeft") return () => showRow(current - 1);
  if (key === "ArrowRight") return () => showRow(current + 1);
  if (event.repeat) return undefined; // a key that is held down must not answer rows unseen
  if (key === "Enter") return event.target.matches("button, summary, a") ? undefined : takeOffer;
  const owner = work.asked(current).find((question) => controls.get(question).keys.has(key));
  return owner ? controls.get(owner).keys.get(key) : { u: undo, t: toggleAsTyped }[key];
}

for (const type of ["keydown", "pointerdown", "wheel"]) {
  addEventListener(type, () => work.countTime(current), { capture: true, passive: true });
}
addEventListener("keydown", (event) => {
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});
addEventListener("beforeunload", (event) => work.isHandedBack || event.preventDefault());
addEventListener("storage", (event) => work.follow(event.key) && drawRow());

byId("previous").onclick = () => showRow(current - 1);
byId("next").onclick = () => showRow(current + 1);
byId("unfinished").onclick = showUnfinished;
byId("undo").onclick = undo;
byId("typed")?.addEventListener("click", toggleAsTyped);
byId("save").onclick = save;
byId("load").onclick = () => byId("file").click();
byId("file").onchange = load;
drawRow();
leaveField();
