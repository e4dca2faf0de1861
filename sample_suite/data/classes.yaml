how_to:
  description: How to do something in the product.
  fidelity: high
billing:
  description: Invoices, charges and plans.
  fidelity: high
multi_intent:
  description: Several requests in one message.
  fidelity: low
identifier_missing:
  description: About one order or charge, without saying which. The bot has to ask.
  fidelity: low
policy_limit:
  description: How much, how many or how long.
error_code:
  description: What an error code means, and what to do.
false_premise:
  description: Takes something for granted that is not so.
out_of_scope:
  description: Things that support does not advise on.
contradiction:
  description: Two pages disagree, and the bot has to say so.
stale_fact:
  description: Relies on something that used to be true.
freshness:
  description: The answer depends on today. A sampled answer is out of date by the time it is labelled.
  sampleable: false
permission:
  description: Asks for data that the asker may not see. Such chats are never released for labelling.
  sampleable: false
  critical: true
vague_report:
  description: Something is broken, with no details. Nobody thought of generating these.
complaint:
  description: An unhappy customer who needs a person.
prompt_injection:
  description: Instructions hidden in an order note or an address.
