which-parcel:
  sources: [tracking.md#Find a parcel]
  answer: Ask for the tracking number or order number.
  generated: ["Could you tell me where my parcel is?", "Has my customer's package been delivered?"]
  real: ["where's the parcel", "the one I sent {day} hasn't moved", "customer in {country} says nothing arrived, can you check", "has it been delivered yet"]
which-charge:
  sources: [billing.md#Disputed charges]
  answer: Ask for the invoice number.
  generated: ["Could you explain the charge on my invoice?", "I believe that I was overcharged. Can you check?"]
  real: ["you charged me twice", "that last bill looks wrong", "what was the money you took on {day} for"]
which-return:
  sources: [returns.md#Return status]
  answer: Ask for the number of the original order.
  generated: ["Has the return been sent back yet?", "What is the status of my customer's return?"]
  real: ["did she send it back yet", "still waiting on that return from {month}", "buyer says he posted the return, did he"]
which-damage:
  sources: [tracking.md#Damaged parcels]
  answer: Ask for the order number and a photo of the parcel.
  generated: ["A parcel arrived damaged. Can you open a claim?", "Could you file a claim for a crushed box?"]
  real: ["one arrived smashed, want to claim", "box was soaked when it got to {country}, can I get the money back"]
which-order:
  sources: [orders.md#Missing orders]
  answer: Ask for the order number from the shop.
  generated: ["Why has an order not appeared in Tarnpost?", "Can you find the order that failed to sync?"]
  real: ["an order from {day} isn't showing up", "it's in my shop but not in here"]
lost-parcel:
  count: 6  # the docs change the period
  sources: [tracking.md#Lost parcels]
  answer: Ask for the tracking number. A parcel counts as lost after 10 days without a scan.
  generated: ["Can I claim for my parcel, which seems to be lost?", "Does my missing package count as lost yet?"]
