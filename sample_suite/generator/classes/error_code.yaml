e101:
  sources: [errors.md#Address not found]
  answer: The carrier does not know the address. Check the postcode and the house number.
  generated: ["What does error E101 mean?", "How do I resolve E101 when buying a label?", "Why is my order marked with code E101?"]
  real: ["E101 on {order}", "keeps saying e101 but the address looks fine"]
e204:
  sources: [errors.md#Balance too low]
  answer: Your postage balance is too low. Top it up and buy the label again.
  generated: ["What causes error E204?", "Why does my label purchase fail with E204?", "How can I clear the E204 message?"]
  real: ["what's E204", "can't buy a label for {order}, e204"]
e310:
  sources: [errors.md#Shop disconnected]
  answer: The connection to your shop has expired. Reconnect it under Settings > Shops.
  generated: ["What should I do about error E310?", "Why does syncing stop with E310?", "Could you explain code E310?"]
  real: ["no orders since {day} and a red E310 banner", "e310??"]
e422:
  sources: [errors.md#Tariff code missing]
  answer: An item has no tariff code. Add it on the item's page.
  generated: ["How do I fix error E422?", "Why does an international order show E422?", "What is the meaning of code E422?"]
  real: ["getting E422 sending to {country}", "{order} stuck with e422"]
e430:
  sources: [errors.md#Parcel too large]
  answer: The parcel is too large for the service. Pick another service or split the order.
  generated: ["Why am I seeing error E430?", "What are my options after an E430 error?", "What does the carrier mean by E430?"]
  real: ["E430 when I try to ship {order}", "what does e430 mean, it's just a long box"]
e503:
  count: 7  # the docs add a warning beside the source
  sources: [errors.md#Carrier unavailable]
  answer: The carrier's system did not answer. Buy the label again in a few minutes.
  generated: ["What does error E503 indicate?", "Should I try again after an E503 error?"]
desktop:
  count: 5  # the page is removed
  sources: [desktop-app.md#Spooler stopped]
  answer: The print spooler has stopped. Quit the app from the tray and start it again.
  generated: ["What does D17 mean in the desktop app?", "How do I recover from desktop error D17?"]
