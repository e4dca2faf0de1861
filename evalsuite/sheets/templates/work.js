// The person's work: answers, time and undo, kept in the browser's storage at every change.

const LONGEST_PAUSE = 300; // seconds. Someone who is silent for longer has walked away.

class Work {
  constructor(sheet, onStorageFailure) {
    this.sheet = sheet;
    this.onStorageFailure = onStorageFailure;
    this.rows = sheet.rows.map((_, index) => this.recall(index) ?? { answers: {}, seconds: 0, changed: 0 });
    this.isHandedBack = this.recall("handed-back") ?? true;
    this.history = [];
    this.lastSeen = performance.now();
  }

  recall(name) {
    try {
      return JSON.parse(localStorage.getItem(`${this.sheet.id}/${name}`));
    } catch {
      this.onStorageFailure();
      return null;
    }
  }

  keep(name, value) {
    try {
      localStorage.setItem(`${this.sheet.id}/${name}`, JSON.stringify(value));
    } catch {
      this.onStorageFailure();
    }
  }

  // Takes over what another tab did to the same sheet, which this one would otherwise write over.
  follow(storageKey) {
    const [id, name] = (storageKey ?? "").split("/");
    if (id !== this.sheet.id || name === "place") return false;
    if (name === "handed-back") this.isHandedBack = this.recall(name) ?? true;
    else this.rows[name] = this.recall(name) ?? this.rows[name];
    return true;
  }

  setHandedBack(isHandedBack) {
    this.isHandedBack = isHandedBack;
    this.keep("handed-back", isHandedBack);
  }

  replace(index, row) {
    this.rows[index] = row;
    this.keep(index, row);
  }

  setAnswers(index, answers) {
    this.replace(index, { ...this.rows[index], answers, changed: Date.now() });
    this.setHandedBack(false);
  }

  // Typing in one box is a single step to undo.
  answer(index, question, value) {
    const { answers } = this.rows[index];
    const last = this.history.at(-1);
    const isStillTyping = question.kind === "text" && last?.index === index && last.question === question;
    if (!isStillTyping) this.history.push({ index, question, answers });
    this.setAnswers(index, { ...answers, [question.column]: value });
  }

  // Returns the row that it changed, if any.
  undo() {
    const step = this.history.pop();
    if (step) this.setAnswers(step.index, step.answers);
    return step?.index;
  }

  countTime(index) {
    const now = performance.now();
    this.rows[index].seconds += Math.min((now - this.lastSeen) / 1000, LONGEST_PAUSE);
    this.lastSeen = now;
  }

  value(index, column) {
    return this.rows[index].answers[column] ?? "";
  }

  options(index, question) {
    return this.sheet.rows[index].options[question.column] ?? question.options;
  }

  asked(index) {
    return this.sheet.questions.filter(
      (question) =>
        (question.kind !== "choice" || this.options(index, question).length) &&
        question.when.every(([column, values]) => values.includes(this.value(index, column))),
    );
  }

  missing(index) {
    return this.asked(index).filter((question) => !question.optional && !this.value(index, question.column));
  }

  isDone(index) {
    return this.missing(index).length === 0;
  }

  // The first unfinished row after this one, going round. Undefined if all are done.
  nextUnfinished(index) {
    const { length } = this.rows;
    for (let step = 1; step <= length; step++) {
      if (!this.isDone((index + step) % length)) return (index + step) % length;
    }
  }
}
