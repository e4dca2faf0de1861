invoice:
  sources: [billing.md#Invoices]
  answer: Download invoices under Billing > Invoices.
  generated: ["Where can I download my invoices?", "How do I get a copy of a past invoice?"]
  real: ["need the invoice for {month}", "where are my receipts", "accountant is chasing me for {invoice}, where do i get it", "can you resend {invoice}"]
card:
  sources: [billing.md#Payment card]
  answer: Replace your card under Billing > Payment.
  generated: ["How do I update my payment card?", "Where can I change the card that is billed?"]
  real: ["card expires in {month}, where do I put the new one", "you're charging my personal card, want it on the business one", "lost my card, need to swap it", "change card"]
failed-payment:
  sources: [billing.md#Failed payments]
  answer: The payment is tried again after 3 days, and your account stays open meanwhile.
  generated: ["What happens when a payment fails?", "Will a declined payment close my account?"]
  real: ["payment bounced on {day}, are we going to get cut off", "{invoice} says failed, there's money in the account now", "bank declined you, will it try again"]
adjustment:
  sources: [billing.md#Weight adjustments]
  answer: The carrier bills the difference when a parcel is heavier than its label says.
  generated: ["Why does my invoice show a weight adjustment?", "What is a carrier adjustment charge?"]
  real: ["what's this {money} adjustment on {order}", "charged {money} extra for {order} after it was delivered, why", "{invoice} has a line called weight adj, what is that"]
vat:
  sources: [billing.md#VAT number]
  answer: Add it under Billing > Details. It appears on later invoices.
  generated: ["How do I add a VAT number to my invoices?", "Where do I enter my company's VAT number?"]
  real: ["our vat number isn't on {invoice}", "just got VAT registered, where does the number go", "add vat id"]
cancel:
  sources: [billing.md#Cancel]
  answer: Cancel under Billing > Plan. The plan runs to the end of the paid period.
  generated: ["How do I cancel my subscription?", "Do I keep access after cancelling my plan?"]
  real: ["how do i cancel", "closing the shop in {month}, need to stop the subscription", "if I cancel today do we lose access straight away"]
change-plan:
  sources: [billing.md#Change plan]
  answer: An upgrade starts at once, and a downgrade at the next renewal.
  generated: ["When does a change of plan take effect?", "How soon does an upgrade or a downgrade apply?"]
  real: ["downgraded on {day} but it still says growth", "if i upgrade now does it kick in today", "want to drop to starter for {month}, when would that start"]
top-up:
  sources: [billing.md#Postage balance]
  answer: Add postage under Billing > Balance. The smallest top-up is $10.
  generated: ["How do I add funds to my postage balance?", "What is the minimum amount that I can top up?"]
  real: ["only {money} postage left, how do I add more", "where do i top up", "what's the least I can put on the balance"]
void:
  count: 8  # the docs change the period
  sources: [labels.md#Void a label]
  answer: An unused label can be voided for 14 days after purchase.
  generated: ["How long do I have to void an unused label?", "Until when can I cancel a label that I did not use?"]
