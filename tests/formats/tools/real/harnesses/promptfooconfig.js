const cases = require("./cases.json");

async function bot(question) {
  const { answer } = cases.find((one) => one.question === question);
  return answer === null ? { error: "the bot is down" } : { output: answer, cost: 0.002, tokenUsage: { total: 12 } };
}

module.exports = {
  prompts: ["{{question}}"],
  providers: [bot],
  tests: cases.map(({ id, question, expected }) => ({
    description: id,
    vars: { question },
    assert: [{ type: "equals", value: expected, metric: "right" }],
  })),
};
