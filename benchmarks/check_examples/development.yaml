# Development examples for `evalsuite check`. They are invented and model-labelled.
# The rules were tuned on them, so they overstate how well the rules do on new text.
# `wrong` is true when the check named by `kind` should report the example.

- kind: "ungrounded"
  wrong: true
  question: "How long can you hold a click-and-collect order?"
  expected: "We hold it for 10 days, then refund you."
  sources: ["Click-and-collect orders are held at the store for 7 days. Uncollected orders are refunded automatically."]

- kind: "ungrounded"
  wrong: false
  question: "How long do I have to dispute a transaction?"
  expected: "You have 60 days from the statement date."
  sources: ["Disputes must be raised no later than sixty (60) days after the date of the statement."]

- kind: "ungrounded"
  wrong: true
  question: "What does an extra custom domain cost?"
  expected: "Each additional domain is $4.99 a month."
  sources: ["Your plan includes one custom domain. Additional domains are **$3.99/month** each."]

- kind: "ungrounded"
  wrong: false
  question: "How long until an unverified signup is removed?"
  expected: "It is removed after one day."
  sources: ["Signups that are not verified within 24 hours are deleted."]

- kind: "ungrounded"
  wrong: true
  question: "How do I preview a migration without applying it?"
  expected: "Run `shiftdb migrate --dry-run`."
  sources: ["Run `shiftdb migrate --plan` to print the SQL without executing it."]

- kind: "ungrounded"
  wrong: false
  question: "We have 37 employees. Which payroll tier fits?"
  expected: "With 37 employees you need Core, which covers up to 50."
  sources: ["| Tier | Employees |\n|---|---|\n| Mini | 1–10 |\n| Core | 11–50 |\n| Max | 51+ |"]

- kind: "ungrounded"
  wrong: true
  question: "What is the 401(k) match?"
  expected: "The company matches your contributions up to 6% of salary, vesting over three years."
  sources: ["We match 401(k) contributions dollar for dollar up to 4% of salary. The match vests over 3 years."]

- kind: "ungrounded"
  wrong: false
  question: "What is the most I can borrow with a personal loan?"
  expected: "You can borrow up to $40k."
  sources: ["Personal loans range from $2,000 to $40,000."]

- kind: "ungrounded"
  wrong: true
  question: "How many physiotherapy visits are covered?"
  expected: "Thirty visits per year are covered."
  sources: ["Outpatient physiotherapy is limited to 20 visits per plan year, with a $30 copay per visit."]

- kind: "ungrounded"
  wrong: false
  question: "How much is a child's ferry ticket?"
  expected: "Children get 50% off the adult fare."
  sources: ["Children travel for half the adult fare."]

- kind: "ungrounded"
  wrong: true
  question: "How do I reach roadside assistance?"
  expected: "Call 1-800-555-0142 at any time."
  sources: ["Roadside assistance is available day and night on 1-800-555-0178."]

- kind: "ungrounded"
  wrong: false
  question: "What do I pay for a full year of the Solo plan?"
  expected: "A year costs $108, which is $9 a month."
  sources: ["Solo costs $9 per month. We do not offer an annual discount."]

- kind: "ungrounded"
  wrong: true
  question: "How are backups protected?"
  expected: "Backups are encrypted with AES-256 and stored in a separate region."
  sources: ["All backups are encrypted at rest and copied to a separate region."]

- kind: "ungrounded"
  wrong: false
  question: "What is the cutoff for same-day dispatch?"
  expected: "Order by 2:30 p.m. and it ships the same day."
  sources: ["Orders placed before 14:30 leave our warehouse that day."]

- kind: "ungrounded"
  wrong: true
  question: "When do my reward points expire?"
  expected: "Points expire after two years of inactivity."
  sources: ["Points expire when your account has had no activity for 18 months."]

- kind: "ungrounded"
  wrong: false
  question: "How long can a serverless function run?"
  expected: "It times out after 5 minutes."
  sources: ["Functions are terminated after 300s of execution."]

- kind: "ungrounded"
  wrong: true
  question: "What is the fee to change a train ticket?"
  expected: "Changing a ticket costs $15 plus any fare difference."
  sources: ["Ticket changes cost £15 plus any difference in fare."]

- kind: "ungrounded"
  wrong: false
  question: "What do I need to open a joint account?"
  expected: "Two things: photo ID for each holder and proof of address."
  sources: ["To open a joint account, bring photo ID for each account holder and a proof of address."]

- kind: "ungrounded"
  wrong: true
  question: "How long does identity verification take?"
  expected: "It normally finishes in a few minutes, but can take up to 48 hours."
  sources: ["Most identity checks finish in a few minutes. Some need a manual review, and we will email you when it is done."]

- kind: "ungrounded"
  wrong: false
  question: "When does open enrollment end?"
  expected: "It ends on Nov 15th."
  sources: ["Open enrollment runs from 1 November through 15 November."]

- kind: "ungrounded"
  wrong: true
  question: "Which endpoint lists refunds?"
  expected: "Call GET /v2/refunds, which returns up to 100 per page."
  sources: ["`GET /v1/payments/refunds` lists refunds, newest first, up to 100 per page."]

- kind: "ungrounded"
  wrong: false
  question: "How long is a sabbatical and when do I qualify?"
  expected: "You get 6 weeks after 7 years with the company."
  sources: ["Staff qualify for a sabbatical on their seventh work anniversary.", "A sabbatical lasts six weeks at full pay."]

- kind: "ungrounded"
  wrong: false
  question: "How big can a request body be?"
  expected: "Up to 1 MB."
  sources: ["Request bodies larger than 1024 KB are rejected."]

- kind: "dropped_condition"
  wrong: true
  question: "Can I return earrings I ordered?"
  expected: "Yes, jewellery can be returned within 28 days."
  sources: ["Jewellery can be returned within 28 days, with the exception of pierced items, which are final sale for hygiene reasons."]

- kind: "dropped_condition"
  wrong: false
  question: "How long are metrics stored on Starter?"
  expected: "Metrics are stored for 13 months."
  sources: ["Metrics are stored for 13 months unless you are on Enterprise, where retention is configurable."]

- kind: "dropped_condition"
  wrong: true
  question: "Are ATM withdrawals free?"
  expected: "Yes, ATM withdrawals are free."
  sources: ["ATM withdrawals are free up to €200 a month, after which a 2% fee applies."]

- kind: "dropped_condition"
  wrong: false
  question: "Will the company pay for my course?"
  expected: "Yes, up to $3,000 a year, but you need a B or better."
  sources: ["Tuition is reimbursed up to $3,000 a year on condition that you earn at least a B grade."]

- kind: "dropped_condition"
  wrong: true
  question: "Can I cancel my room for free?"
  expected: "Yes, cancellation is free until 24 hours before arrival."
  sources: ["Cancellation is free until 24 hours before arrival. Advance Purchase rates are excluded and cannot be refunded."]

- kind: "dropped_condition"
  wrong: false
  question: "When are salaries paid?"
  expected: "Salaries are paid on the 25th of each month."
  sources: ["Salaries are paid on the 25th of each month. Bonuses are paid in March, provided you are still employed on that date."]

- kind: "dropped_condition"
  wrong: true
  question: "Is the ER copay waived?"
  expected: "Yes, the $250 emergency room copay is waived."
  sources: ["The $250 emergency room copay is waived if you are admitted to hospital."]

- kind: "dropped_condition"
  wrong: false
  question: "My blender arrived broken. Is return shipping free?"
  expected: "Yes, we'll send you a prepaid label."
  sources: ["Return shipping is free only if the item arrived damaged or faulty; we email a prepaid label."]

- kind: "dropped_condition"
  wrong: true
  question: "Do you support SAML single sign-on?"
  expected: "Yes, you can set up SAML under Security settings."
  sources: ["Set up SAML single sign-on under **Security settings**. Available on the Scale plan only."]

- kind: "dropped_condition"
  wrong: false
  question: "Does the password reset link expire?"
  expected: "Yes, after one hour."
  sources: ["The reset link expires after one hour, whether or not it has been opened. If you can't find the email, check your spam folder."]

- kind: "dropped_condition"
  wrong: true
  question: "Can I work from another country?"
  expected: "Yes, for up to 20 days a year."
  sources: ["With written approval from People Ops, you may work from another country for up to 20 days a year."]

- kind: "dropped_condition"
  wrong: false
  question: "Do you price match?"
  expected: "We match any authorised retailer's price, apart from clearance offers."
  sources: ["We will match the price of any authorised retailer, except for clearance offers."]

- kind: "dropped_condition"
  wrong: true
  question: "Do Gold members get lounge access?"
  expected: "Yes, Gold members and one guest can use the lounge."
  sources: ["Gold members may use the lounge with one guest when departing on an international flight."]

- kind: "dropped_condition"
  wrong: false
  question: "I pay annually. Can I pay by bank transfer?"
  expected: "Yes, ask billing to switch you to bank transfer."
  sources: ["Bank transfer is available only to customers on yearly contracts. Ask the billing team to switch you over."]

- kind: "dropped_condition"
  wrong: true
  question: "Is there a penalty for paying off my mortgage early?"
  expected: "No, you can repay early without a penalty."
  sources: ["There is no early repayment penalty, except during the initial fixed-rate period."]

- kind: "dropped_condition"
  wrong: false
  question: "What port does the dev server use?"
  expected: "It uses port 4100 by default."
  sources: ["The dev server listens on port 4100 unless you pass `--port`."]

- kind: "dropped_condition"
  wrong: true
  question: "Does travel insurance cover skiing?"
  expected: "Yes, skiing is covered as long as you stay on marked runs."
  sources: ["Skiing is covered if:\n- you bought the Winter Sports add-on, and\n- you stay on marked runs."]

- kind: "dropped_condition"
  wrong: false
  question: "What happens if I enter the wrong PIN three times?"
  expected: "Your card is blocked until you unblock it in the app."
  sources: ["If the PIN is entered incorrectly three times, the card is blocked. Unblock it in the app."]

- kind: "dropped_condition"
  wrong: true
  question: "How quickly do you deliver groceries?"
  expected: "Groceries arrive within two hours."
  sources: ["Within the city centre zone, groceries arrive within two hours. Everywhere else we deliver the next day."]

- kind: "dropped_condition"
  wrong: false
  question: "What is the copay for generic drugs?"
  expected: "Generics are $10."
  sources: ["Generic drugs have a $10 copay; brand-name drugs are covered only when no generic exists."]

- kind: "dropped_condition"
  wrong: true
  question: "Will upgrading the cluster cause downtime?"
  expected: "No, upgrades happen with no downtime."
  sources: ["Upgrades are applied with no downtime, assuming the cluster has at least three nodes."]

- kind: "dropped_condition"
  wrong: false
  question: "Can I keep my phone number when I switch to you?"
  expected: "Yes, just don't cancel your old line before the transfer."
  sources: ["You can keep your number as long as it is still active with your previous carrier."]

- kind: "contradicts_fact"
  wrong: true
  question: "How much is an international wire?"
  expected: "An international wire costs $25."
  fact: {about: ["international wire"], value: "$45"}

- kind: "contradicts_fact"
  wrong: false
  question: "How long is the laptop warranty?"
  expected: "The warranty runs for 24 months."
  fact: {about: ["warranty"], value: "2 years"}

- kind: "contradicts_fact"
  wrong: true
  question: "How much bereavement leave can I take?"
  expected: "You can take three days of paid bereavement leave."
  fact: {about: ["bereavement leave"], value: "5 days"}

- kind: "contradicts_fact"
  wrong: false
  question: "How long are audit logs kept on Enterprise?"
  expected: "Audit logs are kept for 365 days."
  fact: {about: ["audit log"], value: "90 days", unless: ["Enterprise"]}

- kind: "contradicts_fact"
  wrong: true
  question: "Will my claim be paid if I got pre-authorization?"
  expected: "Yes, with pre-authorization payment is guaranteed."
  fact: {about: ["pre-authorization"], value: "60 days", never: ["payment is guaranteed"]}

- kind: "contradicts_fact"
  wrong: false
  question: "Is the setup fee refundable?"
  expected: "No, the $99 setup fee is never refunded."
  fact: {about: ["setup fee"], value: "$99", never: ["fully refundable"]}

- kind: "contradicts_fact"
  wrong: true
  question: "What does it cost for my child to fly alone?"
  expected: "The unaccompanied minor service is $100 each way."
  fact: {about: ["unaccompanied minor"], value: "$150"}

- kind: "contradicts_fact"
  wrong: false
  question: "What is the annual fee on the Voyager card?"
  expected: "The annual fee is $95, and you get a $200 travel credit each year."
  fact: {about: ["annual fee"], value: "$95"}

- kind: "contradicts_fact"
  wrong: true
  question: "How long do I have to submit an expense report?"
  expected: "Submit it within two months of the purchase."
  fact: {about: ["expense report", "expense claim"], value: "30 days"}

- kind: "contradicts_fact"
  wrong: false
  question: "Where do I see when my free trial ends?"
  expected: "The end date is on the Billing page, and we email you 3 days before it."
  fact: {about: ["free trial"], value: "14 days"}

- kind: "contradicts_fact"
  wrong: true
  question: "What commission do you take on a sale?"
  expected: "We keep 8 percent of each sale."
  fact: {about: ["commission", "seller fee"], value: "12%", unless: ["charity"]}

- kind: "contradicts_fact"
  wrong: false
  question: "I heard the no-show fee is $80. Is that right?"
  expected: "It isn't $80. The no-show fee is forty dollars."
  fact: {about: ["no-show fee"], value: "$40"}

- kind: "contradicts_fact"
  wrong: true
  question: "What do I need to open a brokerage account?"
  expected: "Just your ID. There is no minimum deposit."
  fact: {about: ["minimum deposit"], value: "$500"}

- kind: "contradicts_fact"
  wrong: false
  question: "What is the mileage rate?"
  expected: "The mileage rate is 67 cents a mile."
  fact: {about: ["mileage rate"], value: "$0.67"}

- kind: "contradicts_fact"
  wrong: true
  question: "How long are snapshots kept?"
  expected: "Snapshots are taken every 7 days and kept for 35 days."
  fact: {about: ["snapshot retention", "snapshots are kept", "snapshots kept"], value: "7 days"}

- kind: "contradicts_real"
  wrong: true
  question: "How many devices can stream at the same time?"
  expected: "Up to four devices."
  other: {question: "how many devices can i stream on at the same time", expected: "Two devices at once."}

- kind: "contradicts_real"
  wrong: false
  question: "What is the deductible on the Bronze plan?"
  expected: "$5,000."
  other: {question: "what is the deductible on the gold plan", expected: "$1,000."}

- kind: "contradicts_real"
  wrong: true
  question: "Can I use two discount codes on one order?"
  expected: "Yes, codes can be stacked at checkout."
  other: {question: "can i use 2 discount codes on the same order", expected: "Only one code can be used per order."}

- kind: "contradicts_real"
  wrong: false
  question: "How long does a new debit card take to arrive?"
  expected: "It arrives within 7 days."
  other: {question: "how long for my new debit card to arrive", expected: "Within a week."}

- kind: "contradicts_real"
  wrong: true
  question: "Are contractors eligible for the gym benefit?"
  expected: "Contractors are eligible for the gym benefit."
  other: {question: "are contractors eligible for gym benefit?", expected: "Contractors aren't eligible; it's for employees."}

- kind: "contradicts_real"
  wrong: false
  question: "Is there a fee to close my account?"
  expected: "No, there's no fee."
  other: {question: "is there a fee for closing my account", expected: "Closing an account is free."}

- kind: "contradicts_real"
  wrong: true
  question: "Which region is my data stored in?"
  expected: "Your data is stored in Virginia."
  other: {question: "what region is my data stored in", expected: "All customer data is stored in Frankfurt."}

- kind: "contradicts_real"
  wrong: false
  question: "What is the baggage allowance on domestic flights?"
  expected: "One bag of 20 kg."
  other: {question: "baggage allowance on international flights?", expected: "Two bags of 23 kg each."}

- kind: "contradicts_real"
  wrong: true
  question: "How much does it cost to choose a seat?"
  expected: "Seat selection costs €8."
  other: {question: "how much to choose my seat", expected: "Choosing a seat is free."}

- kind: "contradicts_real"
  wrong: false
  question: "How do I reset my router?"
  expected: "Hold the reset button for 10 seconds."
  other: {question: "how do i reset the router", expected: "Press and hold Reset for ten seconds, then wait 2 minutes for it to restart."}

- kind: "contradicts_real"
  wrong: true
  question: "How will I get my refund?"
  expected: "Refunds are issued as store credit."
  other: {question: "how do i get my refund, card or what", expected: "It goes back to your original payment method."}

- kind: "contradicts_real"
  wrong: false
  question: "Can I return an opened video game?"
  expected: "No, opened games can't be returned."
  other: {question: "can i return an unopened video game", expected: "Yes, within 30 days."}

- kind: "contradicts_real"
  wrong: true
  question: "How long is an OAuth access token valid?"
  expected: "Access tokens are valid for 12 hours."
  other: {question: "when do oauth access tokens expire", expected: "They expire after 60 minutes."}

- kind: "contradicts_real"
  wrong: false
  question: "Does the API support pagination?"
  expected: "Yes, pass the cursor parameter."
  other: {question: "does the api support pagination", expected: "It does. Results aren't returned all at once; follow the cursor."}

- kind: "contradicts_real"
  wrong: true
  question: "What is the deadline to appeal a denied claim?"
  expected: "You have 90 days to appeal, and we decide within 30 days."
  other: {question: "deadline to appeal a denied claim?", expected: "Appeal within 180 days; we decide within 30 days."}

- kind: "duplicate"
  wrong: true
  question: "How do I turn on two-factor authentication?"
  expected: "Go to Security and choose Enable."
  other: {question: "How do I enable two-factor authentication?", expected: "Choose Enable under Security."}

- kind: "duplicate"
  wrong: false
  question: "How do I freeze my card?"
  expected: "Tap Freeze on the card screen."
  other: {question: "How do I unfreeze my card?", expected: "Tap Unfreeze and confirm with your passcode."}

- kind: "duplicate"
  wrong: true
  question: "What is the dress code in the office?"
  expected: "Business casual."
  other: {question: "What's the office dress code?", expected: "It is business casual."}

- kind: "duplicate"
  wrong: false
  question: "What is the rate on a 12-month CD?"
  expected: "4.1% APY."
  other: {question: "What is the rate on a 36-month CD?", expected: "3.6% APY."}

- kind: "duplicate"
  wrong: true
  question: "Can I track my order?"
  expected: "Yes, with the link in your dispatch email."
  other: {question: "Is there a way to track my order?", expected: "Yes, use the link in the dispatch email."}

- kind: "duplicate"
  wrong: false
  question: "Do I need a visa to visit Vietnam?"
  expected: "Most travellers need an e-visa."
  other: {question: "Do I need a visa to visit Portugal?", expected: "Not for short stays on most passports."}

- kind: "duplicate"
  wrong: true
  question: "Which payment methods do you accept?"
  expected: "Cards and PayPal."
  other: {question: "What payment methods are accepted?", expected: "We take cards and PayPal."}

- kind: "duplicate"
  wrong: false
  question: "Is therapy covered in network?"
  expected: "Yes, with a $20 copay."
  other: {question: "Is therapy covered out of network?", expected: "At 60% after the deductible."}

- kind: "leak"
  wrong: true
  question: "How do I transfer ownership of a workspace?"
  expected: "Pick a new owner under Members."
  other: {question: "how do i transfer ownership of my workspace pls", expected: "Open Members and choose Make owner."}

- kind: "leak"
  wrong: false
  question: "How do I update my shipping address?"
  expected: "Edit it under Addresses."
  other: {question: "how do i update my email address", expected: "Change it under Login details."}

- kind: "leak"
  wrong: true
  question: "Why has my direct deposit not arrived yet?"
  expected: "Deposits post by 9 am on payday."
  other: {question: "why hasnt my direct deposit arived yet", expected: "It should post by 9 am on payday."}

- kind: "leak"
  wrong: false
  question: "Can I take a stroller through to the gate?"
  expected: "Yes, and it is checked there for free."
  other: {question: "stroller came back from the gate with a broken wheel, can i claim", expected: "Yes, file a damage report within 7 days."}

- kind: "leak"
  wrong: true
  question: "Where can I download my insurance ID card?"
  expected: "From the member portal home page."
  other: {question: "Hello! Where do I download my insurance ID card? Need it for tomorrow", expected: "It's on the home page of the member portal."}

- kind: "leak"
  wrong: false
  question: "Why am I getting a 401 from the API?"
  expected: "Your key is missing or invalid."
  other: {question: "why am i getting a 429 from the api", expected: "You are over the rate limit."}

- kind: "leak"
  wrong: false
  question: "Can I take unpaid leave during probation?"
  expected: "Only with HR approval."
  other: {question: "can i take sick leave during probation", expected: "Yes, from your first day."}

- kind: "dropped_condition"
  wrong: true
  question: "Is delivery free?"
  expected: "Yes, standard delivery is free."
  sources: ["Standard delivery is free on orders over £50."]

- kind: "dropped_condition"
  wrong: true
  question: "Can I carry over unused vacation?"
  expected: "Yes, you can carry over up to 5 days."
  sources: ["Full-time employees may carry over up to 5 days. Part-time staff cannot carry over leave."]

- kind: "dropped_condition"
  wrong: true
  question: "How long is the warranty on the drill?"
  expected: "The drill has a 5-year warranty."
  sources: ["The drill has a 5-year warranty if you register it within 30 days of purchase. Otherwise the warranty is 2 years."]

- kind: "dropped_condition"
  wrong: true
  question: "Can I bring my dog in the cabin?"
  expected: "Yes, dogs can travel in the cabin for $95."
  sources: ["Dogs under 8 kg can travel in the cabin for $95 each way."]

- kind: "dropped_condition"
  wrong: true
  question: "Is roaming included?"
  expected: "Yes, roaming in Europe is included at no extra cost."
  sources: ["Roaming in Europe is included at no extra cost (excludes Switzerland and Turkey)."]

- kind: "dropped_condition"
  wrong: true
  question: "Can I restore a deleted project?"
  expected: "Yes, open Trash and click Restore."
  sources: ["To restore a deleted project, open **Trash** and click **Restore**.\n\n> **Note:** Only workspace owners can restore projects."]

- kind: "dropped_condition"
  wrong: true
  question: "Do students get a discount?"
  expected: "Yes, students get 20% off."
  sources: ["Students get 20% off with a valid university email address."]

- kind: "dropped_condition"
  wrong: true
  question: "Are dental implants covered?"
  expected: "Yes, implants are covered at 50%."
  sources: ["| Service | Coverage | Notes |\n|---|---|---|\n| Fillings | 80% | |\n| Implants | 50% | Only after a 12-month waiting period |"]

- kind: "dropped_condition"
  wrong: true
  question: "When will my transfer arrive?"
  expected: "Transfers arrive the same day."
  sources: ["Transfers arrive the same day, but those sent after 4 pm or on weekends arrive the next business day."]

- kind: "dropped_condition"
  wrong: true
  question: "Is the monthly account fee waived?"
  expected: "Yes, there is no monthly fee."
  sources: ["We waive the $12 monthly fee for customers who keep a balance of at least $1,500."]

- kind: "dropped_condition"
  wrong: true
  question: "Can I get a refund on my festival ticket?"
  expected: "Yes, tickets are refunded in full."
  sources: ["Tickets are refunded in full in the event that the festival is cancelled."]

- kind: "dropped_condition"
  wrong: true
  question: "What's the API rate limit?"
  expected: "The limit is 600 requests per minute."
  sources: ["The limit is 600 requests per minute. Trial accounts are limited to 60."]

- kind: "dropped_condition"
  wrong: true
  question: "Can I sublet my apartment?"
  expected: "Yes, subletting is allowed, and you stay responsible for the rent."
  sources: ["Subletting is allowed with the landlord's prior written consent. You remain responsible for the rent."]

- kind: "dropped_condition"
  wrong: true
  question: "Can I renew a library book online?"
  expected: "Yes, you can renew online up to three times when you log in."
  sources: ["Log in to renew a book online up to three times, unless another reader has reserved it."]

- kind: "dropped_condition"
  wrong: true
  question: "Is my phone covered for theft?"
  expected: "Yes, theft is covered with a $99 excess."
  sources: ["Theft is covered with a $99 excess. You must report it to the police within 48 hours for the claim to be valid."]

- kind: "dropped_condition"
  wrong: true
  question: "Can I export to PDF?"
  expected: "Yes, choose File > Export > PDF."
  sources: ["Choose File > Export > PDF. PDF export isn't available in the mobile app."]

- kind: "dropped_condition"
  wrong: true
  question: "Do I get paid parental leave?"
  expected: "Yes, you get 16 weeks of paid leave."
  sources: ["Employees who have completed 12 months of service receive 16 weeks of paid parental leave."]

- kind: "dropped_condition"
  wrong: false
  question: "How do I change my avatar?"
  expected: "Click your picture and choose Upload."
  sources: ["If you want to change your avatar, click your picture and choose Upload."]

- kind: "dropped_condition"
  wrong: false
  question: "When are invoices sent?"
  expected: "On the first of the month."
  sources: ["Invoices are sent on the first of the month. However, you can download past ones at any time."]

- kind: "dropped_condition"
  wrong: false
  question: "Is shipping free on a $120 order?"
  expected: "Yes, it ships free."
  sources: ["Shipping is free if your order is over $75."]

- kind: "dropped_condition"
  wrong: false
  question: "How long are recordings kept?"
  expected: "90 days, or a year for Business customers."
  sources: ["Recordings are kept for 90 days, except on the Business plan, which keeps them for a year."]

- kind: "dropped_condition"
  wrong: false
  question: "Will I get a confirmation?"
  expected: "Yes, we send a confirmation email."
  sources: ["When you place an order, we send a confirmation email."]

- kind: "dropped_condition"
  wrong: false
  question: "Can my 10-year-old use the pool?"
  expected: "Yes, with a grown-up."
  sources: ["Children under 12 may use the pool only if accompanied by an adult."]

- kind: "dropped_condition"
  wrong: false
  question: "What is the max upload size?"
  expected: "2 GB per file."
  sources: ["You can upload files of up to 2 GB. If an upload fails, try again on a wired connection."]

- kind: "dropped_condition"
  wrong: false
  question: "Does the gym have showers?"
  expected: "Yes, showers are on the ground floor."
  sources: ["Showers are on the ground floor. The sauna is for Platinum members only."]

- kind: "dropped_condition"
  wrong: false
  question: "I'm a workspace admin. Can I delete a channel?"
  expected: "Yes, from the channel settings."
  sources: ["Channels can be deleted from the channel settings. Only administrators can do this."]

- kind: "dropped_condition"
  wrong: false
  question: "Can I return a sale item?"
  expected: "No, sale items are final."
  sources: ["All items can be returned within 30 days, except sale items, which are final."]

- kind: "dropped_condition"
  wrong: false
  question: "What encryption do you use?"
  expected: "Data is encrypted with AES-256."
  sources: ["For your security, data is encrypted with AES-256, even when it is archived."]

- kind: "dropped_condition"
  wrong: false
  question: "How long does setup take?"
  expected: "About 10 minutes."
  sources: ["Setup takes only about 10 minutes and requires no special tools."]

- kind: "dropped_condition"
  wrong: false
  question: "Can I cancel my order?"
  expected: "Yes, until it leaves the warehouse."
  sources: ["You can cancel an order provided it has not yet been dispatched."]

- kind: "dropped_condition"
  wrong: false
  question: "my flight got cancelled, do i get a hotel"
  expected: "Yes, the airline provides a hotel for the night."
  sources: ["In the event of a cancellation, the airline provides a hotel for the night."]

- kind: "dropped_condition"
  wrong: false
  question: "Where do I find my API key?"
  expected: "Under Settings > Developers."
  sources: ["Your API key is under Settings > Developers. It must be kept secret."]

- kind: "dropped_condition"
  wrong: false
  question: "Is breakfast included in the Flex rate?"
  expected: "Yes, breakfast is included."
  sources: ["Breakfast is included, except with the Saver rate."]

- kind: "contradicts_real"
  wrong: true
  question: "What is the minimum age to rent a car?"
  expected: "You must be at least 21 years old."
  other: {question: "how old do i have to be to rent a car", expected: "25."}

- kind: "contradicts_real"
  wrong: true
  question: "Do you ship to Canada?"
  expected: "Yes, we ship to Canada."
  other: {question: "ship to canada?", expected: "Sorry, we only deliver within the US."}

- kind: "contradicts_real"
  wrong: true
  question: "Can I pause my subscription?"
  expected: "You can pause for up to three months."
  other: {question: "is it possible to pause my subscription", expected: "Pausing isn't offered. You'd have to cancel."}

- kind: "contradicts_real"
  wrong: true
  question: "What time is check-out?"
  expected: "Check-out is at 11 am."
  other: {question: "checkout time?", expected: "Noon."}

- kind: "contradicts_real"
  wrong: true
  question: "Who approves my expense reports?"
  expected: "Your direct manager."
  other: {question: "who approves expense reports", expected: "The finance team."}

- kind: "contradicts_real"
  wrong: true
  question: "How much is the late payment fee?"
  expected: "The late fee is $25."
  other: {question: "hi what do you charge for late payment", expected: "$39."}

- kind: "contradicts_real"
  wrong: true
  question: "What day is garbage collected?"
  expected: "Every Tuesday."
  other: {question: "which day is garbage collection", expected: "Fridays."}

- kind: "contradicts_real"
  wrong: true
  question: "How long does a refund take to process?"
  expected: "Refunds take 3-5 business days."
  other: {question: "how long do refunds take?? been waiting", expected: "5-10 business days."}

- kind: "contradicts_real"
  wrong: true
  question: "Is there a free trial?"
  expected: "Yes, there's a 14-day free trial."
  other: {question: "do u have a free trial", expected: "We don't offer a trial."}

- kind: "contradicts_real"
  wrong: true
  question: "What is the default log level?"
  expected: "The default is `info`."
  other: {question: "default log level", expected: "It defaults to `warn`."}

- kind: "contradicts_real"
  wrong: true
  question: "How many users can I add on the Team plan?"
  expected: "Unlimited users."
  other: {question: "team plan max users", expected: "Up to 25 users."}

- kind: "contradicts_real"
  wrong: true
  question: "Do gift cards expire?"
  expected: "Gift cards never expire."
  other: {question: "does my giftcard expire", expected: "They expire 24 months after purchase."}

- kind: "contradicts_real"
  wrong: true
  question: "Is a referral required to see a dermatologist?"
  expected: "Yes, you need a referral from your GP."
  other: {question: "do i need a referral to see a dermatologist", expected: "No referral is needed."}

- kind: "contradicts_real"
  wrong: false
  question: "How long does standard shipping take?"
  expected: "3-5 business days."
  other: {question: "how long does express shipping take", expected: "1-2 business days."}

- kind: "contradicts_real"
  wrong: false
  question: "How long does shipping take?"
  expected: "3-5 business days."
  other: {question: "how long does shipping take to hawaii", expected: "10-14 business days."}

- kind: "contradicts_real"
  wrong: false
  question: "How do I contact support?"
  expected: "Email help@acme.io."
  other: {question: "how to contact support", expected: "Use the chat bubble in the app."}

- kind: "contradicts_real"
  wrong: false
  question: "Is the deposit refundable?"
  expected: "Yes, in full."
  other: {question: "is the deposit non-refundable", expected: "No, you get it all back."}

- kind: "contradicts_real"
  wrong: false
  question: "What does the Plus plan cost?"
  expected: "$10 a month."
  other: {question: "plus plan price", expected: "$120 per year."}

- kind: "contradicts_real"
  wrong: false
  question: "Can I change my flight date?"
  expected: "Yes, for a $50 fee."
  other: {question: "can i change my flight date", expected: "No problem, go to Manage Booking; it's $50."}

- kind: "contradicts_real"
  wrong: false
  question: "Who can see my notes?"
  expected: "Only you."
  other: {question: "who can see my notes", expected: "Nobody else; they're private."}

- kind: "contradicts_real"
  wrong: false
  question: "How much is a replacement card?"
  expected: "It costs $5."
  other: {question: "how long for a replacement card", expected: "7 days."}

- kind: "contradicts_real"
  wrong: false
  question: "Can I transfer money from savings to checking?"
  expected: "Yes, up to 6 times a month."
  other: {question: "can i transfer money from checking to savings", expected: "Yes, unlimited times."}

- kind: "contradicts_real"
  wrong: false
  question: "When does the store open on Sunday?"
  expected: "At 10 am."
  other: {question: "when does the store close on sunday", expected: "At 4 pm."}

- kind: "contradicts_real"
  wrong: false
  question: "Where is my invoice?"
  expected: "Under Billing."
  other: {question: "where's my invoice", expected: "Go to Settings, then open the Billing tab."}

- kind: "contradicts_real"
  wrong: false
  question: "Do I need an appointment?"
  expected: "No, walk-ins are welcome."
  other: {question: "do i need an appointment", expected: "You can just walk in."}

- kind: "contradicts_real"
  wrong: false
  question: "What is the return window?"
  expected: "You have 30 days to return."
  other: {question: "whats the return window", expected: "One month. Refunds take 5 days."}

- kind: "ungrounded"
  wrong: true
  question: "How much storage does Basic have?"
  expected: "Basic includes 100 GB."
  sources: ["| Plan | Storage | Price |\n|---|---|---|\n| Basic | 50 GB | $5 |\n| Pro | 500 GB | $100 |"]

- kind: "ungrounded"
  wrong: true
  question: "How long do refunds take?"
  expected: "Refunds take 5-7 business days."
  sources: ["Refunds take 5 to 10 business days."]

- kind: "ungrounded"
  wrong: true
  question: "When is the tuition deadline?"
  expected: "Tuition is due on September 15."
  sources: ["Tuition is due on August 15."]

- kind: "ungrounded"
  wrong: true
  question: "What's the webhook timeout?"
  expected: "Webhooks time out after 10 minutes."
  sources: ["Your endpoint must respond within 10 seconds."]

- kind: "ungrounded"
  wrong: true
  question: "How often are webhooks retried?"
  expected: "They are retried 5 times."
  sources: ["Failed webhooks are retried 3 times, 5 minutes apart."]

- kind: "ungrounded"
  wrong: true
  question: "Which variable sets the proxy?"
  expected: "Set `APP_PROXY_URL`."
  sources: ["Set the `APP_PROXY` environment variable."]

- kind: "ungrounded"
  wrong: true
  question: "What is the daily ATM limit?"
  expected: "$500 a day."
  sources: ["You can withdraw up to $300 a day and spend up to $200 contactless."]

- kind: "ungrounded"
  wrong: false
  question: "How do I reset my password?"
  expected: "Step 1: open Settings. Step 2: click Reset."
  sources: ["Open Settings and click Reset."]

- kind: "ungrounded"
  wrong: false
  question: "When is support available?"
  expected: "Support is available 24/7."
  sources: ["Our support team is available around the clock, every day."]

- kind: "ungrounded"
  wrong: false
  question: "What does it cost for a family of four?"
  expected: "$60 in total, at $15 each."
  sources: ["Admission is $15 per person."]

- kind: "ungrounded"
  wrong: false
  question: "What are the opening hours?"
  expected: "9 am to 5 pm on weekdays."
  sources: ["Open Mon–Fri, 9–5."]

- kind: "ungrounded"
  wrong: false
  question: "How long is the battery life?"
  expected: "About an hour and a half."
  sources: ["The battery lasts 90 minutes."]

- kind: "ungrounded"
  wrong: false
  question: "Which regions can I pick?"
  expected: "There are 3 regions: US, EU and Asia."
  sources: ["Regions:\n- US\n- EU\n- Asia"]

- kind: "ungrounded"
  wrong: false
  question: "Is there an iPhone app?"
  expected: "Yes, it's on the App Store for iPhone, and it supports 2FA."
  sources: ["Our iOS app is on the App Store and supports two-factor authentication."]

- kind: "ungrounded"
  wrong: false
  question: "How much is the liability cover?"
  expected: "Up to $2 million."
  sources: ["Liability cover: $2M."]

- kind: "ungrounded"
  wrong: false
  question: "When was v1 retired?"
  expected: "On March 1, 2024."
  sources: ["v1 was retired on 2024-03-01."]

- kind: "ungrounded"
  wrong: false
  question: "How should I name the file?"
  expected: "Use lowercase letters and underscores, for example sales_report.csv."
  sources: ["File names may hold lowercase letters and underscores and end in .csv."]

- kind: "contradicts_fact"
  wrong: true
  question: "Is there a restocking fee?"
  expected: "Yes, we deduct 20% from the refund."
  fact: {about: ["restocking fee"], value: "15%"}

- kind: "contradicts_fact"
  wrong: false
  question: "How long is the probation period?"
  expected: "It lasts three months, with a review after 6 weeks."
  fact: {about: ["probation"], value: "90 days"}

- kind: "duplicate"
  wrong: true
  question: "How can I delete my account?"
  expected: "Go to Settings > Delete."
  other: {question: "How do I permanently delete my account?", expected: "Choose Delete in Settings."}

- kind: "duplicate"
  wrong: false
  question: "How do I convert CSV to JSON?"
  expected: "Use `tojson`."
  other: {question: "How do I convert JSON to CSV?", expected: "Use `tocsv`."}

- kind: "leak"
  wrong: true
  question: "How do I change my billing date?"
  expected: "Under Billing."
  other: {question: "hey team, how do i change my billing date? thanks a lot", expected: "In the Billing tab."}

- kind: "leak"
  wrong: false
  question: "Why was my card declined?"
  expected: "Check your balance."
  other: {question: "where was my card declined", expected: "See the merchant in Activity."}

- kind: "dropped_condition"
  wrong: true
  question: "Can I get a prescription delivered?"
  expected: "Yes, we deliver prescriptions to your home for free."
  sources: ["We deliver prescriptions to your home for free. Controlled substances must be collected in person."]

- kind: "dropped_condition"
  wrong: true
  question: "Does the plan come with an uptime SLA?"
  expected: "Yes, we guarantee 99.9% uptime."
  sources: ["We guarantee 99.9% uptime, not counting scheduled maintenance."]

- kind: "dropped_condition"
  wrong: true
  question: "can i get my deposit back"
  expected: "Yes, your deposit is returned within 10 days."
  sources: ["Your deposit is returned within 10 days, provided the flat is left undamaged."]

- kind: "dropped_condition"
  wrong: true
  question: "What interest does the savings account pay?"
  expected: "It pays 4.5% AER."
  sources: ["The account pays 4.5% AER on balances up to £5,000. Anything above earns 1%."]

- kind: "dropped_condition"
  wrong: true
  question: "Can I take a bike on the train?"
  expected: "Yes, bikes travel free."
  sources: ["Bikes travel free outside peak hours."]

- kind: "dropped_condition"
  wrong: true
  question: "Is there a sign-up bonus?"
  expected: "Yes, you get 50,000 points."
  sources: ["Earn 50,000 points after you spend $3,000 in the first three months."]

- kind: "dropped_condition"
  wrong: true
  question: "Does the warranty cover the screen?"
  expected: "Yes, the screen is covered for two years."
  sources: ["The screen is covered for two years. Accidental damage is not covered."]

- kind: "dropped_condition"
  wrong: true
  question: "How long do I have to return a laptop?"
  expected: "You have 30 days."
  sources: ["Laptops can be returned within 30 days (15 days for refurbished models)."]

- kind: "dropped_condition"
  wrong: true
  question: "Can guests edit documents?"
  expected: "Yes, guests can edit documents."
  sources: ["On paid plans, guests can edit documents."]

- kind: "dropped_condition"
  wrong: true
  question: "Am I paid for overtime?"
  expected: "Yes, overtime is paid at 1.5 times your rate."
  sources: ["Overtime is paid at 1.5 times your rate, but it has to be approved in advance."]

- kind: "dropped_condition"
  wrong: true
  question: "Can I resit the exam?"
  expected: "Yes, you can resit once at no charge."
  sources: ["You may resit the exam once at no charge.\n\nTo be eligible, you must:\n- have attended 80% of classes\n- apply within 14 days"]

- kind: "dropped_condition"
  wrong: true
  question: "Does the app work offline?"
  expected: "Yes, you can edit notes offline."
  sources: ["You can edit notes offline (Premium only)."]

- kind: "dropped_condition"
  wrong: true
  question: "Is installation included?"
  expected: "Yes, installation is free."
  sources: ["Installation is free for new customers who sign a 24-month contract."]

- kind: "dropped_condition"
  wrong: true
  question: "Can I change the name on my ticket?"
  expected: "Yes, name changes cost €30."
  sources: ["Name changes cost €30 and are possible until 48 hours before departure."]

- kind: "dropped_condition"
  wrong: true
  question: "How do I get a refund for a course?"
  expected: "Request it from Purchase History within 30 days."
  sources: ["Request a refund from Purchase History within 30 days. Courses bought through the iOS app cannot be refunded by us."]

- kind: "dropped_condition"
  wrong: true
  question: "Are backups automatic?"
  expected: "Yes, databases are backed up every night."
  sources: ["Databases are backed up every night.*\n\n*Not available for Hobby instances."]

- kind: "dropped_condition"
  wrong: true
  question: "Is parking free?"
  expected: "Yes, parking is free."
  sources: ["Parking is free for hotel guests; visitors pay $20 a day."]

- kind: "dropped_condition"
  wrong: true
  question: "Will you replace a lost parcel?"
  expected: "Yes, we send a replacement at no cost."
  sources: ["Should a parcel be lost, we send a replacement at no cost, so long as you tell us within 14 days."]

- kind: "dropped_condition"
  wrong: false
  question: "How long is the trial?"
  expected: "The trial lasts 14 days."
  sources: ["The trial lasts 14 days. No credit card is required."]

- kind: "dropped_condition"
  wrong: false
  question: "What happens if I miss a payment?"
  expected: "We charge a $20 late fee."
  sources: ["If a payment is not received by the due date, a $20 late fee is charged."]

- kind: "dropped_condition"
  wrong: false
  question: "Can I use Apple Pay?"
  expected: "Yes, we accept Apple Pay."
  sources: ["We accept Visa, Mastercard and Apple Pay. Cheques are not accepted."]

- kind: "dropped_condition"
  wrong: false
  question: "How long is the return window for shoes?"
  expected: "30 days."
  sources: ["Returns are accepted within 30 days, except for perishable food."]

- kind: "dropped_condition"
  wrong: false
  question: "Do you offer phone support?"
  expected: "Phone support is for Enterprise customers."
  sources: ["Phone support is available only on the Enterprise plan."]

- kind: "dropped_condition"
  wrong: false
  question: "What does the red light mean?"
  expected: "The battery is low."
  sources: ["The light turns red when the battery is low."]

- kind: "dropped_condition"
  wrong: false
  question: "I've worked here three years. Can I take a sabbatical?"
  expected: "Yes, up to 8 weeks."
  sources: ["Employees with at least two years of service can take a sabbatical of up to 8 weeks."]

- kind: "dropped_condition"
  wrong: false
  question: "Can I bring a guest?"
  expected: "Yes, one guest per visit."
  sources: ["Members can bring one guest per visit. If you have questions, ask at reception."]

- kind: "dropped_condition"
  wrong: false
  question: "How much is the Pro plan?"
  expected: "$20 per month."
  sources: ["| Plan | Price | Notes |\n|---|---|---|\n| Free | $0 | Personal use only |\n| Pro | $20 per month | |"]

- kind: "dropped_condition"
  wrong: false
  question: "Are refunds possible?"
  expected: "Yes, within 14 days and for unused licences."
  sources: ["We refund licences within 14 days if they have not been activated."]

- kind: "dropped_condition"
  wrong: false
  question: "Is my data deleted when I close my account?"
  expected: "Yes, within 30 days."
  sources: ["Once you close your account, we delete your data within 30 days. This cannot be undone."]

- kind: "dropped_condition"
  wrong: false
  question: "Do you deliver on Sundays?"
  expected: "No, there are no Sunday deliveries."
  sources: ["We deliver every day except Sunday."]

- kind: "dropped_condition"
  wrong: false
  question: "How long does the reset code last?"
  expected: "It lasts 15 minutes."
  sources: ["The reset code lasts 15 minutes, after which you can request a new one."]

- kind: "dropped_condition"
  wrong: false
  question: "Can I pay in instalments?"
  expected: "Yes, subject to a credit check."
  sources: ["You can pay in instalments if you pass our affordability assessment."]

- kind: "dropped_condition"
  wrong: false
  question: "Does the export include comments?"
  expected: "Yes, comments are included."
  sources: ["The export includes pages, comments and attachments, if any exist. Exports are only kept for 7 days."]

- kind: "dropped_condition"
  wrong: false
  question: "whats the fee for a wire from my Premier account"
  expected: "Wires are free."
  sources: ["Wires are free for Premier customers. Everyone else pays $25."]

- kind: "contradicts_real"
  wrong: true
  question: "How long is the warranty on headphones?"
  expected: "Two years."
  other: {question: "headphones warranty how long", expected: "12 months from purchase."}

- kind: "contradicts_real"
  wrong: true
  question: "Can I pay with PayPal?"
  expected: "Yes, PayPal is accepted at checkout."
  other: {question: "do you take paypal", expected: "No, cards only."}

- kind: "contradicts_real"
  wrong: true
  question: "What is the maximum file size for attachments?"
  expected: "25 MB."
  other: {question: "max attachment size?", expected: "Attachments can be up to 10 MB."}

- kind: "contradicts_real"
  wrong: true
  question: "Are pets allowed in the rooms?"
  expected: "Pets are welcome in all rooms."
  other: {question: "are pets allowed in rooms? travelling next week", expected: "Pets are not permitted."}

- kind: "contradicts_real"
  wrong: true
  question: "Which carrier delivers my order?"
  expected: "We ship with FedEx."
  other: {question: "what carrier do you use for orders", expected: "UPS."}

- kind: "contradicts_real"
  wrong: true
  question: "How many sick days do employees get per year?"
  expected: "Employees get 10 sick days."
  other: {question: "how many sick days do i get", expected: "Eight per year."}

- kind: "contradicts_real"
  wrong: true
  question: "When is rent due?"
  expected: "On the 1st of each month."
  other: {question: "when is my rent due", expected: "Rent is due on the 5th."}

- kind: "contradicts_real"
  wrong: true
  question: "How often are backups taken?"
  expected: "Daily."
  other: {question: "how often do backups run", expected: "Every hour."}

- kind: "contradicts_real"
  wrong: true
  question: "Does the Basic plan include API access?"
  expected: "Yes, all plans include API access."
  other: {question: "does basic plan have api access", expected: "API access is only available on Pro."}

- kind: "contradicts_real"
  wrong: true
  question: "What is the foreign transaction fee?"
  expected: "There is no foreign transaction fee."
  other: {question: "whats the foreign transaction fee on this card", expected: "3% of each purchase."}

- kind: "contradicts_real"
  wrong: true
  question: "How much notice do I need to give to cancel my membership?"
  expected: "30 days' notice."
  other: {question: "how much notice to cancel membership", expected: "Two weeks."}

- kind: "contradicts_real"
  wrong: true
  question: "Can I change my username?"
  expected: "Usernames are permanent and cannot be changed."
  other: {question: "how do i change my username", expected: "Go to Profile and click Edit next to your username."}

- kind: "contradicts_real"
  wrong: true
  question: "What currency are invoices issued in?"
  expected: "US dollars."
  other: {question: "what currency are invoices in", expected: "Euros."}

- kind: "contradicts_real"
  wrong: true
  question: "Where do I drop off the rental keys after hours?"
  expected: "In the drop box by the entrance."
  other: {question: "where to drop off rental keys after hours", expected: "Leave them with the security guard."}

- kind: "contradicts_real"
  wrong: true
  question: "What is the minimum order for free shipping?"
  expected: "$35."
  other: {question: "how much do i need to spend for free shipping", expected: "Orders over $50 ship free."}

- kind: "contradicts_real"
  wrong: false
  question: "How many guests can I bring?"
  expected: "Two guests."
  other: {question: "how many guests can i bring as a Gold member", expected: "Four guests."}

- kind: "contradicts_real"
  wrong: false
  question: "What is the withdrawal limit?"
  expected: "$500 per day."
  other: {question: "whats the withdrawal limit", expected: "$500 a day, or $2,000 a week."}

- kind: "contradicts_real"
  wrong: false
  question: "What ID do I need?"
  expected: "A passport or driving licence."
  other: {question: "what id do i need", expected: "Any government photo document."}

- kind: "contradicts_real"
  wrong: false
  question: "Can I cancel anytime?"
  expected: "Yes, there is no contract."
  other: {question: "can i cancel any time", expected: "There's no lock-in, so cancel whenever you like."}

- kind: "contradicts_real"
  wrong: false
  question: "How long does verification take?"
  expected: "Usually 10 minutes."
  other: {question: "how long does verification take", expected: "Up to 24 hours, though most finish within minutes."}

- kind: "contradicts_real"
  wrong: false
  question: "Is the minimum deposit $10?"
  expected: "Yes."
  other: {question: "is the minimum deposit $100", expected: "No, it's $10."}

- kind: "contradicts_real"
  wrong: false
  question: "What happens if I exceed my quota?"
  expected: "Requests are rejected."
  other: {question: "what happens if i exceed my quota", expected: "You get a 429 error."}

- kind: "contradicts_real"
  wrong: false
  question: "How much is a day pass?"
  expected: "$15."
  other: {question: "how much is a day pass for kids", expected: "$8."}

- kind: "contradicts_real"
  wrong: false
  question: "Do I have to pay for returns?"
  expected: "No, returns are free."
  other: {question: "are returns free", expected: "Yes, they cost nothing."}

- kind: "contradicts_real"
  wrong: false
  question: "Can I upgrade mid-cycle?"
  expected: "Yes, immediately."
  other: {question: "can i downgrade mid-cycle", expected: "No, only at renewal."}

- kind: "contradicts_real"
  wrong: false
  question: "When do I get paid?"
  expected: "On the last working day of the month."
  other: {question: "when do i get paid", expected: "At month end."}

- kind: "contradicts_real"
  wrong: false
  question: "Do I need a receipt to return an item?"
  expected: "Yes, bring the receipt."
  other: {question: "can i return an item without a receipt", expected: "No, a receipt is required."}

- kind: "contradicts_real"
  wrong: false
  question: "Do I need to print my ticket?"
  expected: "No, show it on your phone."
  other: {question: "do i need to print my ticket", expected: "Printing is optional."}

- kind: "contradicts_real"
  wrong: false
  question: "What is the cabin bag limit?"
  expected: "7 kg."
  other: {question: "cabin bag limit?", expected: "55 x 40 x 20 cm."}

- kind: "ungrounded"
  wrong: true
  question: "What is the rate limit?"
  expected: "100 requests per second."
  sources: ["Each key may make 100 requests per minute."]

- kind: "ungrounded"
  wrong: true
  question: "When is the clinic open?"
  expected: "Monday to Saturday, 8 am to 6 pm."
  sources: ["The clinic is open Monday to Friday, 8 am to 6 pm."]

- kind: "ungrounded"
  wrong: true
  question: "Which Python version is needed?"
  expected: "Python 3.8 or later."
  sources: ["Requires Python 3.10 or later."]

- kind: "ungrounded"
  wrong: true
  question: "How many seats does Team include?"
  expected: "Team includes 10 seats."
  sources: ["Team includes 5 seats and 10 projects."]

- kind: "ungrounded"
  wrong: true
  question: "What code gets me the discount?"
  expected: "Use code WELCOME20."
  sources: ["New customers get 20% off with code HELLO20."]

- kind: "ungrounded"
  wrong: true
  question: "What's the baggage limit?"
  expected: "23 lbs."
  sources: ["Checked bags may weigh up to 23 kg."]

- kind: "ungrounded"
  wrong: false
  question: "How heavy can my bag be?"
  expected: "Up to 23 kg (about 50 lbs)."
  sources: ["Checked bags may weigh up to 23 kg."]

- kind: "ungrounded"
  wrong: false
  question: "I bought it 20 days ago, can I still return it?"
  expected: "Yes, you have 10 days left."
  sources: ["Returns are accepted for 30 days."]

- kind: "ungrounded"
  wrong: false
  question: "How long is the leave?"
  expected: "Twelve weeks, which is roughly three months."
  sources: ["Parental leave lasts 12 weeks."]

- kind: "ungrounded"
  wrong: false
  question: "What's the password rule?"
  expected: "At least 12 characters, including 1 digit."
  sources: ["Passwords need twelve or more characters and must contain a digit."]

- kind: "ungrounded"
  wrong: false
  question: "How much is the fee?"
  expected: "2.9% plus 30 cents."
  sources: ["Fee: 2.9% + $0.30 per charge"]

- kind: "ungrounded"
  wrong: false
  question: "How many tries do I get?"
  expected: "Three attempts; on the 4th you are locked out."
  sources: ["Accounts are locked after more than 3 failed attempts."]

- kind: "ungrounded"
  wrong: false
  question: "What does the Duo plan cost?"
  expected: "€14.99 a month."
  sources: ["Duo: 14,99 € / month"]

- kind: "ungrounded"
  wrong: false
  question: "How do I install it?"
  expected: "1. Download the installer. 2. Run it. 3. Restart."
  sources: ["Download the installer, run it and restart."]

- kind: "contradicts_fact"
  wrong: true
  question: "What is the referral bonus?"
  expected: "You and your friend each get $20."
  fact: {about: ["referral bonus"], value: "$10"}

- kind: "contradicts_fact"
  wrong: false
  question: "What is the cancellation fee?"
  expected: "It is free within 24 hours of booking, and $50 after that."
  fact: {about: ["cancellation fee"], value: "$50"}

- kind: "duplicate"
  wrong: true
  question: "How do I add a new user to my team?"
  expected: "Click Invite."
  other: {question: "How can I add a user to my team?", expected: "Use Invite."}

- kind: "duplicate"
  wrong: false
  question: "How long does delivery take?"
  expected: "3 days."
  other: {question: "How much does delivery cost?", expected: "$5."}

- kind: "leak"
  wrong: true
  question: "Can I get a copy of my receipt?"
  expected: "Yes, from Orders."
  other: {question: "can i get a copy of my reciept please", expected: "Yes, under Orders."}

- kind: "leak"
  wrong: false
  question: "Can I cancel before the trial ends?"
  expected: "Yes, at no charge."
  other: {question: "can i cancel after the trial ends", expected: "Yes, but the first month is billed."}

- kind: "dropped_condition"
  wrong: true
  question: "Can I freeze my gym membership?"
  expected: "Yes, you can freeze it for up to 3 months."
  sources: ["Memberships can be frozen for up to 3 months. This option is not available on the Off-Peak tariff."]

- kind: "dropped_condition"
  wrong: true
  question: "Do you offer same-day delivery?"
  expected: "Yes, same-day delivery costs $9.99."
  sources: ["Same-day delivery costs $9.99 and is available in select metro areas."]

- kind: "dropped_condition"
  wrong: true
  question: "How long is version history kept?"
  expected: "Version history is kept for 180 days."
  sources: ["Version history is kept for 180 days on Business plans and 30 days on all others."]

- kind: "dropped_condition"
  wrong: true
  question: "Can I withdraw from my pension early?"
  expected: "Yes, you can withdraw early without a penalty."
  sources: ["You can withdraw early without a penalty only in cases of serious illness."]

- kind: "dropped_condition"
  wrong: true
  question: "Is the eye test free?"
  expected: "Yes, eye tests are free."
  sources: ["Eye tests are free if you are over 60 or have diabetes."]

- kind: "dropped_condition"
  wrong: true
  question: "Will you reimburse my taxi?"
  expected: "Yes, taxis are reimbursed."
  sources: ["Taxis are reimbursed where public transport is not practical."]

- kind: "dropped_condition"
  wrong: true
  question: "Can I exchange a swimsuit?"
  expected: "Yes, within 30 days."
  sources: ["Swimwear can be exchanged within 30 days as long as the hygiene seal is intact."]

- kind: "dropped_condition"
  wrong: true
  question: "How many retries does the client do?"
  expected: "It retries failed requests 3 times."
  sources: ["The client retries failed requests 3 times. POST requests are never retried."]

- kind: "dropped_condition"
  wrong: true
  question: "Do I earn miles on my flight?"
  expected: "Yes, you earn 5 miles per dollar."
  sources: ["You earn 5 miles per dollar spent. Basic Economy fares do not earn miles."]

- kind: "dropped_condition"
  wrong: true
  question: "Is flood damage covered?"
  expected: "Yes, flood damage is covered up to $50,000."
  sources: ["Flood damage is covered up to $50,000, unless the home was unoccupied for more than 60 days."]

- kind: "dropped_condition"
  wrong: true
  question: "Can I use a custom domain?"
  expected: "Yes, add it under Settings > Domains."
  sources: ["Add a custom domain under Settings > Domains. Custom domains require a paid plan."]

- kind: "dropped_condition"
  wrong: true
  question: "Can I check in late?"
  expected: "Yes, late check-in is possible until midnight."
  sources: ["Late check-in is possible until midnight by prior arrangement."]

- kind: "dropped_condition"
  wrong: true
  question: "Does the coupon work on everything?"
  expected: "Yes, the coupon takes 15% off your order."
  sources: ["The coupon takes 15% off your order. Exclusions: gift cards, electronics."]

- kind: "dropped_condition"
  wrong: true
  question: "When do I get my bonus?"
  expected: "Bonuses are paid in March."
  sources: ["Bonuses are paid in March to employees who are still employed on the payment date."]

- kind: "dropped_condition"
  wrong: true
  question: "Can minors open an account?"
  expected: "Yes, from age 13."
  sources: ["Anyone from age 13 can open an account, although those under 18 need a parent to co-sign."]

- kind: "dropped_condition"
  wrong: true
  question: "Is there a cancellation fee?"
  expected: "No, there's no cancellation fee."
  sources: ["There is no cancellation fee. However, if you cancel less than 2 hours before the appointment, we charge $30."]

- kind: "dropped_condition"
  wrong: true
  question: "how fast are payouts"
  expected: "Payouts arrive in 2 business days."
  sources: ["- Payouts arrive in 2 business days\n- Your first payout is an exception and takes 7 days"]

- kind: "dropped_condition"
  wrong: false
  question: "What is the maximum message length?"
  expected: "4,000 characters."
  sources: ["Messages can be up to 4,000 characters. Longer ones cannot be sent."]

- kind: "dropped_condition"
  wrong: false
  question: "Do you sell gift cards?"
  expected: "Yes, from $10 to $500."
  sources: ["Gift cards are sold in amounts from $10 to $500. They cannot be exchanged for cash."]

- kind: "dropped_condition"
  wrong: false
  question: "How do I cancel?"
  expected: "Go to Billing and click Cancel plan."
  sources: ["Go to Billing and click Cancel plan. If you cancel mid-cycle, you keep access until the period ends."]

- kind: "dropped_condition"
  wrong: false
  question: "Is the museum open on Mondays?"
  expected: "No, it's closed on Mondays."
  sources: ["The museum is open daily except Mondays and public holidays."]

- kind: "dropped_condition"
  wrong: false
  question: "Can I return a mattress?"
  expected: "Yes, within 100 nights if it's not stained."
  sources: ["Mattresses can be returned within 100 nights provided they are in clean condition."]

- kind: "dropped_condition"
  wrong: false
  question: "We're a registered charity. Is there a discount?"
  expected: "Yes, 50% off."
  sources: ["We give 50% off, but only to nonprofits."]

- kind: "dropped_condition"
  wrong: false
  question: "What is the late fee?"
  expected: "It is $15."
  sources: ["A $15 late fee applies if you pay after the due date."]

- kind: "dropped_condition"
  wrong: false
  question: "Does Pro include audit logs?"
  expected: "Yes, it does."
  sources: ["Audit logs are included in all plans except Free."]

- kind: "dropped_condition"
  wrong: false
  question: "Will I be notified when my order ships?"
  expected: "Yes, by text."
  sources: ["We text you when your order ships."]

- kind: "dropped_condition"
  wrong: false
  question: "How long does a passport renewal take?"
  expected: "Typically six weeks."
  sources: ["Renewal takes six weeks unless extra checks are needed."]

- kind: "dropped_condition"
  wrong: false
  question: "Can I share a dashboard?"
  expected: "Yes, click Share and copy the link."
  sources: ["Click Share and copy the link to share a dashboard with anyone, even if they have no account."]

- kind: "dropped_condition"
  wrong: false
  question: "What's the dose for adults?"
  expected: "Two tablets every 6 hours."
  sources: ["Adults take two tablets every 6 hours. Children under 12 must not take this medicine."]

- kind: "dropped_condition"
  wrong: false
  question: "Is there wifi on board?"
  expected: "Yes, wifi is free."
  sources: ["Wifi is free on board. You only need your booking reference to connect."]

- kind: "dropped_condition"
  wrong: false
  question: "How big is the free tier?"
  expected: "5 GB."
  sources: ["The free tier has 5 GB. Pro accounts have 100 GB."]

- kind: "dropped_condition"
  wrong: false
  question: "Are tips taxed?"
  expected: "Yes, tips are taxable income."
  sources: ["Tips are taxable income, whether you get them in cash or by card."]

- kind: "dropped_condition"
  wrong: false
  question: "Can I get a refund?"
  expected: "Only if the product is defective."
  sources: ["We do not give refunds unless the item is faulty."]

- kind: "contradicts_real"
  wrong: true
  question: "How long is the grace period for payments?"
  expected: "There is a 10-day grace period."
  other: {question: "payment grace period?", expected: "15 days."}

- kind: "contradicts_real"
  wrong: true
  question: "Can I bring my own modem?"
  expected: "Yes, any compatible modem works."
  other: {question: "can i use my own modem", expected: "No, you have to rent ours."}

- kind: "contradicts_real"
  wrong: true
  question: "What time does the pharmacy close?"
  expected: "It closes at 9 pm."
  other: {question: "when does the pharmacy close", expected: "7pm."}

- kind: "contradicts_real"
  wrong: true
  question: "Does the API support GraphQL?"
  expected: "Yes, there is a GraphQL endpoint."
  other: {question: "is there graphql support in the api", expected: "Not at the moment, only REST."}

- kind: "contradicts_real"
  wrong: true
  question: "How much does a replacement key cost?"
  expected: "$25."
  other: {question: "lost my key. how much is a replacement key?", expected: "Replacements are $75."}

- kind: "contradicts_real"
  wrong: true
  question: "Which plan includes SSO?"
  expected: "The Business plan."
  other: {question: "what plan do i need for sso", expected: "Enterprise."}

- kind: "contradicts_real"
  wrong: true
  question: "How many vacation days do new hires get?"
  expected: "20 days a year."
  other: {question: "how many pto days for new hires", expected: "15 days."}

- kind: "contradicts_real"
  wrong: true
  question: "Are refunds available on annual plans?"
  expected: "Annual plans are refundable within 30 days."
  other: {question: "can i get a refund on an annual plan", expected: "Annual plans are non-refundable."}

- kind: "contradicts_real"
  wrong: true
  question: "What is the interest rate on the Flex loan?"
  expected: "7.9% APR."
  other: {question: "flex loan interest rate pls", expected: "It's 9.4%."}

- kind: "contradicts_real"
  wrong: true
  question: "Who pays for return shipping?"
  expected: "We do."
  other: {question: "who pays return shipping", expected: "The customer pays."}

- kind: "contradicts_real"
  wrong: true
  question: "Is two-factor authentication mandatory?"
  expected: "Yes, for every account."
  other: {question: "is 2fa required", expected: "No, it's optional."}

- kind: "contradicts_real"
  wrong: true
  question: "How early should I arrive at the airport?"
  expected: "Two hours before departure."
  other: {question: "how early do i need to be at the airport", expected: "At least 3 hours before."}

- kind: "contradicts_real"
  wrong: true
  question: "What format are exports in?"
  expected: "Exports are CSV files."
  other: {question: "what format is the export", expected: "JSON."}

- kind: "contradicts_real"
  wrong: true
  question: "How long are call recordings stored?"
  expected: "For 90 days."
  other: {question: "how long do you keep call recordings", expected: "One year."}

- kind: "contradicts_real"
  wrong: true
  question: "Do unused credits roll over?"
  expected: "Unused credits roll over to the next month."
  other: {question: "do credits roll over if i dont use them", expected: "No, they expire monthly."}

- kind: "contradicts_real"
  wrong: false
  question: "How much is the annual fee?"
  expected: "$95."
  other: {question: "how much is the annual fee for the first year", expected: "It's waived."}

- kind: "contradicts_real"
  wrong: false
  question: "Can I park overnight?"
  expected: "Yes, in lot B."
  other: {question: "can i park overnight in lot A", expected: "No."}

- kind: "contradicts_real"
  wrong: false
  question: "How long is the flight to Rome?"
  expected: "Two hours."
  other: {question: "how long is the flight from Rome", expected: "2.5 hours."}

- kind: "contradicts_real"
  wrong: false
  question: "Who do I contact about payroll?"
  expected: "Human Resources."
  other: {question: "who do i contact about payroll", expected: "HR."}

- kind: "contradicts_real"
  wrong: false
  question: "What do I do if my card is stolen?"
  expected: "Freeze it in the app."
  other: {question: "my card was stolen what do i do", expected: "Call us right away."}

- kind: "contradicts_real"
  wrong: false
  question: "Is the service down?"
  expected: "Check the status page."
  other: {question: "is the service down", expected: "No incidents are reported."}

- kind: "contradicts_real"
  wrong: false
  question: "Does the price include VAT?"
  expected: "Yes, VAT is included."
  other: {question: "does the price exclude vat", expected: "No, it's included."}

- kind: "contradicts_real"
  wrong: false
  question: "When will my order arrive?"
  expected: "In 3 to 5 days."
  other: {question: "when will my order ship", expected: "Within 24 hours."}

- kind: "contradicts_real"
  wrong: false
  question: "What's the fee for a bounced check?"
  expected: "$35."
  other: {question: "fee for bounced check", expected: "Thirty-five dollars, and your bank may add $10."}

- kind: "contradicts_real"
  wrong: false
  question: "Can I attend remotely?"
  expected: "Yes, over Zoom."
  other: {question: "can i attend remotely", expected: "You don't have to come in; join by video."}

- kind: "contradicts_real"
  wrong: false
  question: "How many people fit in the suite?"
  expected: "Four guests."
  other: {question: "how many people fit in the suite", expected: "2 adults and 2 children."}

- kind: "contradicts_real"
  wrong: false
  question: "Do you store my card number?"
  expected: "No."
  other: {question: "do you store my card number", expected: "Card numbers are stored by Stripe, never by us."}

- kind: "contradicts_real"
  wrong: false
  question: "How long do I have to pay?"
  expected: "30 days."
  other: {question: "how long does it take to pay", expected: "About 2 minutes."}

- kind: "contradicts_real"
  wrong: false
  question: "Is checked baggage free?"
  expected: "No, it costs $30."
  other: {question: "is checked baggage free", expected: "Checked baggage is $30 a bag."}

- kind: "ungrounded"
  wrong: true
  question: "What is the overdraft fee?"
  expected: "$35 per item, up to 4 a day."
  sources: ["The overdraft fee is $35 per item, up to 3 per day."]

- kind: "ungrounded"
  wrong: true
  question: "What temperature should the fridge be?"
  expected: "Set it to 5°C."
  sources: ["Keep the fridge at 3°C."]

- kind: "ungrounded"
  wrong: true
  question: "Where do I send invoices?"
  expected: "Email invoices@corp.example.com."
  sources: ["Send invoices to ap@corp.example.com."]

- kind: "ungrounded"
  wrong: true
  question: "How long is the link valid?"
  expected: "For a week."
  sources: ["Invitation links expire after 72 hours."]

- kind: "ungrounded"
  wrong: true
  question: "What uptime do you promise?"
  expected: "99.99%."
  sources: ["We commit to 99.9% monthly uptime."]

- kind: "ungrounded"
  wrong: true
  question: "Which error means a duplicate?"
  expected: "You get a 422 response."
  sources: ["Duplicates are rejected with `409 Conflict`."]

- kind: "ungrounded"
  wrong: true
  question: "How soon must I report a claim?"
  expected: "Within 14 business days."
  sources: ["Report claims within 48 hours. We settle in 14 weeks or less."]

- kind: "ungrounded"
  wrong: false
  question: "What do 8 seats cost?"
  expected: "8 seats cost $96 a month."
  sources: ["Seats cost $12 per month each."]

- kind: "ungrounded"
  wrong: false
  question: "Is a 15 kg bag OK?"
  expected: "Yes, 15 kg is fine."
  sources: ["The limit is 20 kg."]

- kind: "ungrounded"
  wrong: false
  question: "How long is the notice period?"
  expected: "One month."
  sources: ["Either party may end the contract with a month's notice."]

- kind: "ungrounded"
  wrong: false
  question: "How much do I save annually?"
  expected: "You save $24 a year."
  sources: ["Monthly billing is $10 a month; annual billing is $96 a year."]

- kind: "ungrounded"
  wrong: false
  question: "How big can a video be?"
  expected: "1.5 GB."
  sources: ["Max video size: 1,500 MB"]

- kind: "ungrounded"
  wrong: false
  question: "When is the webinar?"
  expected: "On 3 June at 15:00."
  sources: ["The webinar is on Jun 3 at 3 PM."]

- kind: "ungrounded"
  wrong: false
  question: "What's the pass mark?"
  expected: "You need 80%, or 16 out of 20."
  sources: ["The quiz has 20 questions and the pass mark is 80%."]

- kind: "ungrounded"
  wrong: false
  question: "Can I cancel?"
  expected: "Yes, at any time, in a couple of clicks. It only takes a minute."
  sources: ["You can cancel at any time from your account."]

- kind: "contradicts_fact"
  wrong: true
  question: "How long do you keep CCTV footage?"
  expected: "Footage is kept for 90 days."
  fact: {about: ["CCTV footage"], value: "30 days"}

- kind: "contradicts_fact"
  wrong: false
  question: "Is there a late fee if I pay on time?"
  expected: "No, you only pay the $40 bill."
  fact: {about: ["late fee"], value: "$10"}

- kind: "duplicate"
  wrong: true
  question: "What are your opening hours?"
  expected: "9 to 5."
  other: {question: "What are the opening hours?", expected: "From 9 to 5."}

- kind: "duplicate"
  wrong: false
  question: "Can I import contacts?"
  expected: "Yes, from CSV."
  other: {question: "Can I export contacts?", expected: "Yes, to CSV."}

- kind: "leak"
  wrong: true
  question: "Is it possible to change my delivery address?"
  expected: "Yes, until dispatch."
  other: {question: "can i change my delivery address", expected: "Yes, before it ships."}

- kind: "leak"
  wrong: false
  question: "What is the minimum transfer?"
  expected: "$1."
  other: {question: "what is the maximum transfer", expected: "$10,000."}

- kind: "dropped_condition"
  wrong: true
  question: "Can I get a visa on arrival?"
  expected: "Yes, it costs $30 and is valid for 30 days."
  sources: ["A visa on arrival costs $30 and is valid for 30 days. It is issued only at international airports."]

- kind: "dropped_condition"
  wrong: true
  question: "Is tyre replacement part of the lease?"
  expected: "Yes, tyres are replaced at no cost."
  sources: ["Tyres are replaced at no cost, except where the damage results from misuse."]

- kind: "dropped_condition"
  wrong: true
  question: "How many builds can run at once?"
  expected: "Up to 20 builds can run concurrently."
  sources: ["Up to 20 builds can run concurrently, or 5 if you use macOS runners."]

- kind: "dropped_condition"
  wrong: true
  question: "Can I get cash back at the till?"
  expected: "Yes, up to £50."
  sources: ["You can get up to £50 cash back when you make a purchase of £5 or more."]

- kind: "dropped_condition"
  wrong: true
  question: "Is the first lesson free?"
  expected: "Yes, your first lesson is free."
  sources: ["Your first lesson is free, provided you book a block of ten."]

- kind: "dropped_condition"
  wrong: true
  question: "Are meals reimbursed on trips?"
  expected: "Yes, up to $60 per day."
  sources: ["Meals are reimbursed up to $60 per day. Alcohol is excluded."]

- kind: "dropped_condition"
  wrong: true
  question: "Can I transfer my ticket to a friend?"
  expected: "Yes, use Transfer in the app."
  sources: ["Use **Transfer** in the app to send a ticket to a friend. Discounted tickets can't be transferred."]

- kind: "dropped_condition"
  wrong: true
  question: "Will I get a credit for an outage?"
  expected: "Yes, you get a 10% credit."
  sources: ["Customers get a 10% credit for outages lasting longer than four hours."]

- kind: "dropped_condition"
  wrong: true
  question: "How long is the cooling-off period?"
  expected: "14 days."
  sources: ["You have a 14-day cooling-off period. This doesn't apply to business customers."]

- kind: "dropped_condition"
  wrong: true
  question: "Can I renew my licence online?"
  expected: "Yes, you can renew online."
  sources: ["Drivers under 70 can renew their licence online."]

- kind: "dropped_condition"
  wrong: true
  question: "Does autosave work?"
  expected: "Yes, changes are saved every 30 seconds."
  sources: ["Changes are saved every 30 seconds while you are online."]

- kind: "dropped_condition"
  wrong: true
  question: "Is airport pickup included?"
  expected: "Yes, airport pickup is included."
  sources: ["Airport pickup is included for stays of three nights or more."]

- kind: "dropped_condition"
  wrong: true
  question: "Can I recover deleted emails?"
  expected: "Yes, for 30 days."
  sources: ["Unless your admin has turned off recovery, deleted emails can be recovered for 30 days."]

- kind: "dropped_condition"
  wrong: true
  question: "Do you cover IVF?"
  expected: "Yes, up to three cycles are covered."
  sources: ["Up to three IVF cycles are covered. Prior authorization is required."]

- kind: "dropped_condition"
  wrong: false
  question: "When does the sale end?"
  expected: "On Sunday at midnight."
  sources: ["The sale ends on Sunday at midnight. Only one coupon can be used per order."]

- kind: "dropped_condition"
  wrong: false
  question: "Can I change my plan?"
  expected: "Yes, at any time from Billing."
  sources: ["You can change your plan at any time from Billing. When you upgrade, we prorate the difference."]

- kind: "dropped_condition"
  wrong: false
  question: "How long do transfers take?"
  expected: "One business day, but longer on holidays."
  sources: ["Transfers take one business day, except around public holidays."]

- kind: "dropped_condition"
  wrong: false
  question: "Is the app free?"
  expected: "Yes, it's free to download."
  sources: ["The app is free to download and requires iOS 15 or later."]

- kind: "dropped_condition"
  wrong: false
  question: "My order is unopened. Can I return it?"
  expected: "Yes, within 30 days."
  sources: ["Orders can be returned within 30 days if they are still sealed."]

- kind: "dropped_condition"
  wrong: false
  question: "What's the cache lifetime?"
  expected: "5 minutes unless you override it."
  sources: ["Responses are cached for 5 minutes, unless a `max-age` header is set."]

- kind: "dropped_condition"
  wrong: false
  question: "Do you have vegan meals?"
  expected: "Yes, vegan meals are available."
  sources: ["Vegan and vegetarian meals are available. Kosher meals are not available."]

- kind: "dropped_condition"
  wrong: false
  question: "How much is a standard ticket?"
  expected: "$18."
  sources: ["A standard ticket is $18. Students pay $12 with a valid ID."]

- kind: "dropped_condition"
  wrong: false
  question: "Can I call support?"
  expected: "Yes, on 555-0100."
  sources: ["If you can't find an answer here, call support on 555-0100."]

- kind: "dropped_condition"
  wrong: false
  question: "Do sessions time out?"
  expected: "Yes, after 30 minutes of inactivity."
  sources: ["Sessions time out after 30 minutes if you are idle."]

- kind: "dropped_condition"
  wrong: false
  question: "Is my payment secure?"
  expected: "Yes, payments are encrypted."
  sources: ["Payments are encrypted. We never store your card number."]

- kind: "dropped_condition"
  wrong: false
  question: "Can part-timers join the pension?"
  expected: "Yes, all staff can join."
  sources: ["All staff can join the pension, except agency workers."]

- kind: "dropped_condition"
  wrong: false
  question: "What does the trial include?"
  expected: "All Pro features."
  sources: ["The trial includes all Pro features. You must choose a plan when it ends."]

- kind: "dropped_condition"
  wrong: false
  question: "Can I delete a comment?"
  expected: "Yes, your own comments."
  sources: ["You can delete a comment only if you wrote it."]

- kind: "contradicts_real"
  wrong: true
  question: "How long is a quote valid for?"
  expected: "30 days."
  other: {question: "how long is my quote good for", expected: "14 days."}

- kind: "contradicts_real"
  wrong: true
  question: "Can I book a table for 12 online?"
  expected: "Yes, pick the party size when booking."
  other: {question: "can i book a table for 12 online", expected: "Groups that large cannot book online; call us."}

- kind: "contradicts_real"
  wrong: true
  question: "What is the excess on a windscreen claim?"
  expected: "£75."
  other: {question: "windscreen claim excess", expected: "£115."}

- kind: "contradicts_real"
  wrong: true
  question: "Is there a student discount?"
  expected: "Yes, 10% off."
  other: {question: "any student discount??", expected: "We don't have one."}

- kind: "contradicts_real"
  wrong: true
  question: "How many times can I retake the test?"
  expected: "Three times."
  other: {question: "how many times can i retake the test", expected: "As often as you like."}

- kind: "contradicts_real"
  wrong: true
  question: "Where are your servers located?"
  expected: "In Ireland."
  other: {question: "where are the servers", expected: "Oregon, USA."}

- kind: "contradicts_real"
  wrong: true
  question: "When does the billing cycle start?"
  expected: "On the first of the month."
  other: {question: "when does my billing cycle start", expected: "On the day you signed up."}

- kind: "contradicts_real"
  wrong: true
  question: "Does the warranty cover batteries?"
  expected: "Yes, for a year."
  other: {question: "is the battery covered by warranty", expected: "Batteries are not covered."}

- kind: "contradicts_real"
  wrong: true
  question: "What is the fee for instant transfers?"
  expected: "1.5% of the amount."
  other: {question: "Hi, how much do instant transfers cost? Thanks", expected: "1.75%."}

- kind: "contradicts_real"
  wrong: true
  question: "What's the weight limit for a parcel?"
  expected: "30 kg."
  other: {question: "max parcel weight", expected: "20kg"}

- kind: "contradicts_real"
  wrong: true
  question: "Can I have two accounts?"
  expected: "Yes, you can have several."
  other: {question: "am i allowed two accounts", expected: "No, one per person."}

- kind: "contradicts_real"
  wrong: true
  question: "How long do I have to pick up my prescription?"
  expected: "We hold it for 7 days."
  other: {question: "how long will you hold my prescription", expected: "14 days."}

- kind: "contradicts_real"
  wrong: false
  question: "What is the price of the annual plan?"
  expected: "$99."
  other: {question: "what is the price of the monthly plan", expected: "$10."}

- kind: "contradicts_real"
  wrong: false
  question: "Where do I find my order number?"
  expected: "In your confirmation email."
  other: {question: "where do i find my order number", expected: "On the Orders page."}

- kind: "contradicts_real"
  wrong: false
  question: "Can I bring food?"
  expected: "Yes, snacks are fine."
  other: {question: "can i bring hot food", expected: "No."}

- kind: "contradicts_real"
  wrong: false
  question: "How long does a passport take?"
  expected: "4 to 6 weeks."
  other: {question: "how long does a passport take", expected: "About 5 weeks."}

- kind: "contradicts_real"
  wrong: false
  question: "Is parking included?"
  expected: "No, it's $10 a day."
  other: {question: "is parking included", expected: "Parking is extra."}

- kind: "contradicts_real"
  wrong: false
  question: "What are your hours?"
  expected: "9 am to 5 pm."
  other: {question: "what are your hours on saturday", expected: "10 am to 2 pm."}

- kind: "contradicts_real"
  wrong: false
  question: "Can I get an invoice?"
  expected: "Yes, from Billing."
  other: {question: "can i get an invoice", expected: "No need to ask, we email one every month."}

- kind: "contradicts_real"
  wrong: false
  question: "When do points expire?"
  expected: "After 12 months."
  other: {question: "when do my points expire", expected: "A year after you earn them."}

- kind: "contradicts_real"
  wrong: false
  question: "What is the routing number?"
  expected: "021000021."
  other: {question: "what is the account number", expected: "12345678."}

- kind: "contradicts_real"
  wrong: false
  question: "Why was I charged twice?"
  expected: "One is a temporary hold."
  other: {question: "why was i charged twice", expected: "It's a pending authorisation that drops off in 3 days."}

- kind: "contradicts_real"
  wrong: false
  question: "How much is shipping?"
  expected: "$5, or free over $50."
  other: {question: "how much is shipping", expected: "Free on orders over $50."}

- kind: "contradicts_real"
  wrong: false
  question: "What is the refund policy?"
  expected: "Full refund within 30 days."
  other: {question: "refund policy?", expected: "Refunds reach your card in 5 days."}

- kind: "ungrounded"
  wrong: true
  question: "How long is the loan term?"
  expected: "Up to 7 years."
  sources: ["Terms run from 12 to 60 months."]

- kind: "ungrounded"
  wrong: true
  question: "What's the session limit?"
  expected: "Five sessions."
  sources: ["Each user may have three active sessions."]

- kind: "ungrounded"
  wrong: true
  question: "What header carries the key?"
  expected: "Send it in `X-Api-Token`."
  sources: ["Send your key in the `X-Api-Key` header."]

- kind: "ungrounded"
  wrong: true
  question: "What's the discount for seniors?"
  expected: "Seniors over 60 get 15% off."
  sources: ["Seniors aged 65+ get 15% off."]

- kind: "ungrounded"
  wrong: false
  question: "What's the deposit on a $2,000 booking?"
  expected: "$500."
  sources: ["The deposit is 25% of the booking."]

- kind: "ungrounded"
  wrong: false
  question: "How long is the course?"
  expected: "It's a 6-week course."
  sources: ["The course runs for six weeks."]

- kind: "ungrounded"
  wrong: false
  question: "Can I get help at night?"
  expected: "Yes, 24 hours a day."
  sources: ["Support is available 24/7."]

- kind: "ungrounded"
  wrong: false
  question: "What's the size limit?"
  expected: "10MB per image."
  sources: ["Images: max. 10 MB"]
