// The file that goes back: a list of rows with the columns of a CSV sheet, so that one reader takes both.

function saveAnswers(work) {
  const { sheet } = work;
  const records = sheet.rows.map((row, index) => {
    // What was typed for a question that is no longer asked is not an answer.
    const asked = work.asked(index);
    const answer = (question) => (asked.includes(question) ? work.value(index, question.column) : "");
    return {
      ...Object.fromEntries(sheet.returned.map((column) => [column, row.text[column] ?? ""])),
      ...Object.fromEntries(sheet.questions.map((question) => [question.column, answer(question)])),
      seconds: Math.round(work.rows[index].seconds * 10) / 10,
      changed: work.rows[index].changed,
      labeller: sheet.person,
      key: row.key,
    };
  });
  const text = `[\n${records.map((record) => JSON.stringify(record)).join(",\n")}\n]\n`;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = sheet.file;
  link.click();
  work.setHandedBack(true);
}

// Takes each row that is newer in the file, and returns how many. Throws an error that the person can read.
function loadAnswers(work, text) {
  const { sheet } = work;
  const indexOf = new Map(sheet.rows.map((row, index) => [row.key, index]));
  let records;
  try {
    records = JSON.parse(text);
  } catch {
    throw new Error("That is not a file of saved answers.");
  }
  if (!Array.isArray(records) || !records.every((record) => indexOf.has(record?.key))) {
    throw new Error("That file was not saved from this sheet.");
  }
  if (records.some((record) => record.labeller !== sheet.person)) {
    throw new Error("That file holds someone else's answers.");
  }
  const newer = records.filter((record) => record.changed > work.rows[indexOf.get(record.key)].changed);
  for (const record of newer) {
    const answers = Object.fromEntries(sheet.questions.map(({ column }) => [column, String(record[column] ?? "")]));
    work.replace(indexOf.get(record.key), { answers, seconds: Number(record.seconds) || 0, changed: record.changed });
  }
  work.history = [];
  return newer.length;
}
