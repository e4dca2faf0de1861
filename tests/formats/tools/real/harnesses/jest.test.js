test.each(require("./cases.json"))("$id", ({ answer, expected }) => {
  if (answer === null) throw new TypeError("fetch failed"); // as Node's fetch does
  expect(answer).toBe(expected);
});
