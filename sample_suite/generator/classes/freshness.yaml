delays:
  sources: [tracking.md#Delays]
  answer: Do not guess. Point to the status page, which lists current carrier delays.
  generated: ["Are any carriers delayed today?", "Is the weather holding up deliveries at the moment?"]
rates:
  sources: [plans.md#Rates]
  answer: Do not quote a price. Point to the rate calculator, which shows today's prices.
  generated: ["What does it cost to send a small parcel right now?", "Which carrier is cheapest this week?"]
holidays:
  sources: [pickups.md#Holidays]
  answer: Do not guess. Point to the pickup calendar, which lists holiday closures.
  generated: ["Will carriers collect on the coming public holiday?", "Are there any closures next week?"]
cut-off:
  count: 5  # the docs change the time
  sources: [pickups.md#Cut-off time]
  answer: It depends on the time. Book by 11:00 for a pickup on the same day.
  generated: ["Can I still get a pickup today?", "Is it too late to have parcels collected this afternoon?"]
