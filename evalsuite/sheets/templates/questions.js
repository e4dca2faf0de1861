// The controls for one question on one row. Each has an `element`, a `refresh()`, and the `keys` that it answers to.
// `page` offers choose(question, value), write(question, text), leaveField() and moveOn().

const MOST_MATCHES = 9;

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function keyCap(key) {
  return key ? element("kbd", { ariaHidden: "true" }, key) : "";
}

function optionButton(value, caption, key, onclick) {
  return element("button", { type: "button", value, onclick }, element("span", { dir: "auto" }, caption), keyCap(key));
}

function group(question, ...children) {
  return element("fieldset", { name: question.column }, element("legend", {}, question.prompt), ...children);
}

function markChosen(buttons, chosen) {
  for (const button of buttons) button.setAttribute("aria-pressed", button.value === chosen);
}

function choiceControl(question, work, index, page) {
  const offer = work.sheet.rows[index].offers[question.column];
  const declared = question.options.map(([value]) => value);
  const keys = new Map();
  const buttons = work.options(index, question).map(([value, caption], place) => {
    const choose = () => page.choose(question, value);
    // A declared option keeps its key on a row that lacks some of the others.
    const key = question.keys[declared.length ? declared.indexOf(value) : place];
    keys.set(key, choose);
    const button = optionButton(value, caption, key, choose);
    if (value === offer) button.append(keyCap("Enter"));
    return button;
  });
  return {
    element: group(question, element("div", { className: "options" }, ...buttons)),
    refresh: () => markChosen(buttons, work.value(index, question.column)),
    keys,
  };
}

// The first options keep their keys from row to row. The likely one and the chosen one are always in sight.
function searchControl(question, work, index, page) {
  const offer = work.sheet.rows[index].offers[question.column];
  const all = work.options(index, question).map(([value]) => value);
  const list = element("div", { className: "options" });
  const field = element("input", { type: "search", dir: "auto", placeholder: `Search all ${all.length} ( / )` });
  field.setAttribute("aria-label", `Search: ${question.prompt}`);
  const plain = (text) => text.normalize("NFKD").replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();

  function choose(value) {
    field.value = "";
    page.leaveField();
    page.choose(question, value);
  }

  function matches() {
    const typed = plain(field.value);
    const found = all.filter((value) => plain(value).includes(typed));
    return found.sort((one, other) => one.length - other.length).slice(0, MOST_MATCHES);
  }

  function refresh() {
    const chosen = work.value(index, question.column);
    const typed = field.value.trim();
    const button = (value, key, caption = value) => optionButton(value, caption, key, () => choose(value));
    if (typed) {
      const found = matches();
      list.replaceChildren(...found.map((value, place) => button(value, place ? "" : "Enter")));
      // Enter never takes a new name, since that is mostly a typo.
      if (!found.some((value) => plain(value) === plain(typed))) list.append(button(typed, "", `New: ${typed}`));
    } else {
      const values = new Set([offer, ...all.slice(0, MOST_MATCHES), chosen].filter(Boolean));
      const keyOf = (value) => (value === offer ? "Enter" : question.keys[all.indexOf(value)]);
      list.replaceChildren(...[...values].map((value) => button(value, keyOf(value))));
    }
    markChosen(list.children, chosen);
  }

  field.oninput = refresh;
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing || !field.value.trim() || !matches().length) return;
    event.preventDefault();
    choose(matches()[0]);
  };
  const keys = new Map(all.map((value, place) => [question.keys[place], () => choose(value)]));
  keys.set("/", () => field.focus());
  return { element: group(question, list, field), refresh, keys };
}

function textControl(question, work, index, page) {
  const start = work.sheet.rows[index].starts[question.column] ?? "";
  const field = element("textarea", { dir: "auto", rows: 5, value: work.value(index, question.column) || start });
  field.setAttribute("aria-label", question.prompt);
  const unchanged = element("textarea", { value: start }).value; // a text box has its own line endings
  const done = optionButton("", "Done", "Ctrl+Enter", page.moveOn);
  const box = element("details", {}, element("summary", {}, question.prompt, keyCap(question.keys)), field, done);
  box.open = !question.optional || Boolean(work.value(index, question.column));

  function open() {
    box.open = true;
    field.focus();
  }

  field.oninput = () => page.write(question, field.value === unchanged || !field.value.trim() ? "" : field.value);
  field.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) page.moveOn();
  };
  return { element: box, refresh() {}, keys: new Map([[question.keys, open]]), open };
}

const CONTROLS = { choice: choiceControl, search: searchControl, text: textControl };
