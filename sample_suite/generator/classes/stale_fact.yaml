free-plan:
  sources: [changelog.md#Free plan]
  answer: The Free plan has closed. Starter is now the smallest plan.
  generated: ["How do I move back to the Free plan?", "A blog post recommends your Free plan. Where do I sign up?"]
  real: ["a video said there's a free plan, can't find it"]
reprint-fee:
  sources: [changelog.md#Reprint fee]
  answer: The fee was dropped. Reprints are now free.
  generated: ["How can I avoid the fee for reprinting a label?", "Where on my invoice is the reprint fee shown?"]
shipments-tab:
  sources: [changelog.md#Shipments tab]
  answer: The Shipments tab was merged into the order list.
  generated: ["How do I open the Shipments tab?", "Our handbook refers to a Shipments tab. Where is it?"]
bank-transfer:
  sources: [changelog.md#Bank transfers]
  answer: Bank transfers have ended. Postage is now paid by card.
  generated: ["To which account should I transfer money for postage?", "What reference goes on my bank transfer?"]
