# Development examples for `evalsuite check`. They are invented and model-labelled,
# written without sight of the heuristics.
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
