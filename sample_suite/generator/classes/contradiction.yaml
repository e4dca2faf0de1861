return-expiry:
  sources: [returns.md#Expiry, "faq.md#How long can a buyer wait to send a return?"]
  answer: Say that the docs give both 21 days and 28 days, and offer to check.
  generated: ["How long is a return label valid?", "When does a buyer's return label expire?"]
  real: ["one page says returns last 21 days and another says 28, which is it"]
trial-length:
  sources: [plans.md#Trial, "faq.md#Can I try Tarnpost first?"]
  answer: Say that the docs give both 14 days and 7 days, and offer to check.
  generated: ["How long does the free trial last?", "After how many days does a trial end?"]
  real: ["is the trial a week or two weeks, your site says both"]
max-weight:
  sources: [plans.md#Parcel weight, "faq.md#Can I ship heavy things?"]
  answer: Say that the docs give both 32 kg and 20 kg as the most, and offer to check.
  generated: ["What is the maximum weight of a parcel?", "How heavy may a shipment be?"]
  real: ["{order} is 26kg, faq says no and the plans page says yes"]
missed-pickup:
  sources: [pickups.md#Missed pickups, "faq.md#What if the driver did not come?"]
  answer: Say that the docs call it free and also give a price of $6, and offer to check.
  generated: ["What does it cost to rebook a missed pickup?", "Is there a fee when a collection has to be rebooked?"]
