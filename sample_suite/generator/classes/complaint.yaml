person:
  answer: Hand over to a person without asking them to repeat themselves.
  real: ["get me a human", "I've explained {order} three times now, let me talk to someone", "this bot is useless, real person please", "been waiting since {day} for someone to reply"]
late:
  answer: Apologise, promise no refund or date, and hand over to a person.
  real: ["{order} missed a birthday and now I have a one star review", "paid for express on {order} and it took {n} days, not ok", "third late delivery in {month}, this is costing me customers"]
leaving:
  answer: Apologise, ask what went wrong, and offer a person.
  real: ["honestly about to switch to someone else", "nothing but trouble since {month}", "why am i even paying for this"]
