buy-label:
  sources: [labels.md#Buy a label]
  answer: Open the order, choose Buy label and pick a carrier.
  generated: ["How do I buy a shipping label for an order?", "What are the steps to create a label?"]
  real: ["how do i get a label for {order}", "where is the button to buy postage", "first order came in, how do I actually ship it", "need to make a label for {order} and can't see how"]
reprint:
  sources: [labels.md#Reprint a label]
  answer: Open the order and choose Reprint. It is free.
  generated: ["How can I print a label again?", "Is it possible to reprint a damaged label?"]
  real: ["printer jammed on {order}, can I print it again", "reprint label {order}", "closed the pdf before printing, how do i get it back", "label for {order} came out smudged, need another copy"]
bulk-print:
  sources: [labels.md#Print in bulk]
  answer: Tick the orders in the order list and choose Print labels.
  generated: ["How do I print labels for many orders at once?", "Does Tarnpost support bulk printing?"]
  real: ["got {n} orders to send, do I really have to print them one by one", "bulk print?", "any way to do all today's labels in one go", "how to print {n} labels together"]
label-size:
  sources: [labels.md#Label size]
  answer: Choose A4 or thermal paper under Settings > Printing.
  generated: ["How do I change the paper size of my labels?", "Where can I set up a thermal printer?"]
  real: ["labels print tiny in the corner of the page", "just got a thermal printer, where do i switch the size", "barcode is cut off on {order}, think it's the wrong paper size", "how do I go back to A4"]
address:
  sources: [orders.md#Change an address]
  answer: Open the order and choose Edit address. If a label was already bought, void it first.
  generated: ["How do I correct the delivery address on an order?", "Can I edit an address after an order is placed?"]
  real: ["customer gave the wrong address on {order}, how do i fix it", "need to change the postcode on {order}", "buyer moved house, can {order} go to the new place", "flat number is missing from {order}, where do I add it"]
split:
  sources: [orders.md#Split an order]
  answer: Open the order, choose Split and drag the items into a new parcel.
  generated: ["How can I send an order in separate parcels?", "What is the procedure for splitting an order?"]
  real: ["{order} won't fit in one box", "half of {order} is out of stock, can i send the rest now", "how do I do 2 parcels for the same order", "split {order} how"]
import:
  sources: [orders.md#Import orders]
  answer: Upload a CSV file under Orders > Import.
  generated: ["How do I import orders from a spreadsheet?", "Can I upload orders that were taken offline?"]
  real: ["i have {n} orders in a spreadsheet, can I upload them", "where do you upload a csv", "took orders at a market on {day}, don't want to type them all in"]
export:
  sources: [orders.md#Export orders]
  answer: Choose Orders > Export and pick the dates. The CSV file arrives by email.
  generated: ["How do I export my order history?", "Where can I download a list of past shipments?"]
  real: ["need a list of everything we shipped in {month}", "can i get my orders as a spreadsheet", "how to download all orders since {month}"]
emails:
  sources: [tracking.md#Tracking emails]
  answer: Turn tracking emails on or off under Settings > Notifications.
  generated: ["How do I control the tracking emails that buyers receive?", "Where are tracking notifications configured?"]
  real: ["customers get the tracking email twice, how do I turn yours off", "can you email buyers the tracking link automatically", "stop sending my customers emails"]
return:
  sources: [returns.md#Return labels]
  answer: Open the order and choose Create return. The buyer gets the label by email.
  generated: ["How do I create a return label?", "How can a buyer send an item back?"]
  real: ["customer wants to send {order} back, what do i do", "return label for {order}", "sent the wrong item on {order} and need it back", "how do returns work"]
customs:
  sources: [customs.md#Customs forms]
  answer: Add a value and a tariff code to each item. The form is filled in when you buy the label.
  generated: ["How do I prepare a customs form?", "What paperwork does an international parcel need?"]
  real: ["{order} is going to {country}, do i need a customs thing", "never shipped to {country} before, where's the customs form", "how do I do the declaration for {country}"]
pickup:
  sources: [pickups.md#Book a pickup]
  answer: Choose Pickups > New and pick a day and a carrier.
  generated: ["How do I schedule a carrier pickup?", "Can parcels be collected from my premises?"]
  real: ["can someone collect {n} boxes on {day}", "how do i book a collection", "can't get to the post office {day}, do you do pickups"]
password:
  sources: [security.md#Reset a password]
  answer: Choose Forgot password on the sign-in page and follow the link in the email.
  generated: ["How do I reset my password?", "What should I do when I have forgotten my password?"]
  real: ["forgot my password", "locked out, it keeps saying wrong password", "new laptop and I don't remember my login"]
invite:
  count: 4  # the docs are reworded
  sources: [security.md#Invite a teammate]
  answer: Go to Settings > Team and choose Invite. Your teammate gets a link to join.
  generated: ["How do I add a colleague to my account?", "Where can I invite a new teammate?"]
