# What a generated question may open with.
introductions:
  - I run a small online shop.
  - I manage shipping for a seller of {goods}.
  - Our company sells {goods} online.
  - I am new to Tarnpost.
  - We have just opened a shop for {goods}.
  - I am writing a guide for our staff.
  - I could not find this in the help centre.
  - A colleague raised this question.
  - I work for a business that sells {goods}.
  - We are reviewing our shipping process.
  - I have a quick question.
  - We send {goods} to customers in {country}.
  - I would appreciate some guidance.
  - I recently took over our shipping.
  - We are preparing for a busy season.
  - We recently moved here from another provider.
joiners: ["Also,", "In addition,", "Separately,"]

# What real users put around a question.
greetings: [hi, hey, hello, "hi there,", "morning,", "sorry,", "quick one,", ok so, "urgent:", "me again,", um]
situations:
  - we sell {goods}
  - small {goods} shop here
  - only signed up in {month}
  - I'm on my phone
  - my partner normally does this
  - covering for a colleague till {day}
  - need it sorted by {day}
  - already looked in the help pages
  - "{n} orders waiting"
  - not very techy
  - been with you since {month}
  - boss is asking
  - asked on {day} too
  - just me running the shop
  - we do about {n} parcels a week
  - in a bit of a rush
  - it's for the {goods} store
  - back from holiday and catching up
  - using the warehouse laptop
  - moved over to you in {month}
closings: [thanks, thx, pls, please help, ta, cheers, any ideas, asap, thank you]
afterthoughts: [also, oh and, "other thing,", and while I'm here, plus]

slots:
  goods: [candles, coffee, bike parts, yarn, prints, soap, records, pet food, ceramics, tea, toys, plants, books, jewellery]
  country: [Canada, Norway, Japan, Australia, Switzerland, Ireland, Spain, Germany, Mexico]
  day: [monday, tuesday, wednesday, thursday, friday, saturday, Monday, Friday]
  month: [jan, feb, march, april, may, june, July, august, sept, october, November, december]
