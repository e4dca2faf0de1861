# Held-out examples for `evalsuite check`. They are invented and model-labelled,
# written without sight of the heuristics, and never used for tuning.
# `wrong` is true when the check named by `kind` should report the example.

- kind: "ungrounded"
  wrong: true
  question: "How long do I have to send back a mattress?"
  expected: "You can return the mattress within 120 nights of delivery for a full refund."
  sources: ["Every mattress comes with a **100-night trial**, starting on the day of delivery. Return it during the trial and we refund you in full."]

- kind: "ungrounded"
  wrong: false
  question: "How long does a quote for car insurance stay valid?"
  expected: "Your quote is good for 28 days."
  sources: ["We hold the quoted premium for four weeks. After that you will need to request a new quote."]

- kind: "ungrounded"
  wrong: true
  question: "What does it cost to stop payment on a check?"
  expected: "A stop payment costs $35 and lasts six months."
  sources: ["| Service | Fee |\n|---|---|\n| Stop payment | $30 |\n| Cashier's check | $10 |", "A stop payment order remains in effect for six months."]

- kind: "ungrounded"
  wrong: false
  question: "I bought these boots 52 days ago. Can I still return them?"
  expected: "No. At 52 days you are past the 40-day return window."
  sources: ["Footwear may be returned within 40 days of purchase."]

- kind: "ungrounded"
  wrong: true
  question: "Which environment variable sets the proxy for the agent?"
  expected: "Set AGENT_PROXY_URL before starting the agent."
  sources: ["To route traffic through a proxy, export `AGENT_HTTPS_PROXY` and restart the agent."]

- kind: "ungrounded"
  wrong: false
  question: "What is the largest video I can upload?"
  expected: "Videos can be up to 4 GB."
  sources: ["Maximum video size: 4GB. Supported containers are MP4 and MOV."]

- kind: "ungrounded"
  wrong: false
  question: "How much do I get for setting up a home office?"
  expected: "New hires get a one-time $1,500 stipend."
  sources: ["Each new employee receives a one-off home office stipend of USD 1500.00, paid with the first salary."]

- kind: "ungrounded"
  wrong: true
  question: "When will my lost bag be declared missing for good?"
  expected: "A bag is declared lost after three weeks, and you can then claim up to $3,800."
  sources: ["If we have not found your bag after 21 days we declare it lost. You may then submit a claim for its contents using the baggage claim form."]

- kind: "ungrounded"
  wrong: true
  question: "How quickly does support answer a Sev 1 ticket?"
  expected: "Sev 1 tickets get a first response within 4 minutes."
  sources: ["First-response targets: Sev 1, 4 hours; Sev 2, 1 business day; Sev 3, 3 business days."]

- kind: "ungrounded"
  wrong: false
  question: "What will 8 seats on Studio cost me each month?"
  expected: "Eight seats come to $112 a month, at $14 each."
  sources: ["Studio is $14 per seat per month. There is no minimum number of seats."]

- kind: "ungrounded"
  wrong: false
  question: "How do I rotate a signing key?"
  expected: "1. Open Settings > Keys.\n2. Click Rotate.\n3. Deploy the new key within 48 hours, when the old one stops working."
  sources: ["Under **Settings > Keys**, choose **Rotate**. The previous key keeps working for two days so that you can deploy the new one."]

- kind: "ungrounded"
  wrong: true
  question: "What share of a crown does the dental plan pay?"
  expected: "The plan pays 60% of the cost of a crown after the $75 deductible."
  sources: ["Major services (crowns, bridges, dentures) are covered at 50% once you have met the $75 annual deductible."]

- kind: "ungrounded"
  wrong: true
  question: "Who do I write to about a data erasure request?"
  expected: "Email privacy@larkfield.example and we will respond within one month."
  sources: ["Send erasure requests to dpo@larkfield.example. We respond within one month."]

- kind: "ungrounded"
  wrong: false
  question: "When does the pharmacy helpline close?"
  expected: "It closes at 8 pm on weekdays."
  sources: ["The pharmacy helpline is staffed Monday to Friday, 07:00–20:00."]

- kind: "ungrounded"
  wrong: true
  question: "How much notice do I need to give when I resign?"
  expected: "You need to give six weeks' written notice."
  sources: ["Employees who resign must give four weeks' notice in writing to their line manager."]

- kind: "ungrounded"
  wrong: false
  question: "How often are dentist cleanings covered?"
  expected: "The plan covers 2 cleanings per year."
  sources: ["Routine cleanings are covered twice each calendar year at no cost to you."]

- kind: "ungrounded"
  wrong: true
  question: "What status code do I get if the idempotency key is reused with a different body?"
  expected: "The API responds with 409."
  sources: ["Reusing an idempotency key with different parameters fails with `422 Unprocessable Entity`."]

- kind: "ungrounded"
  wrong: false
  question: "Can I reach someone overnight if my card is stolen?"
  expected: "Yes, the lost and stolen card line is open 24/7."
  sources: ["Our lost and stolen card line is staffed around the clock, every day of the year."]

- kind: "ungrounded"
  wrong: true
  question: "How long does a bank transfer to Mexico take?"
  expected: "Transfers to Mexico arrive in 2-5 business days."
  sources: ["Bank transfers to Mexico arrive in 2 to 3 business days. Cash pickups are ready within minutes."]

- kind: "ungrounded"
  wrong: false
  question: "What is the warranty on the espresso grinder?"
  expected: "It is covered for 18 months."
  sources: ["All grinders carry a warranty of a year and a half from the date of purchase."]

- kind: "ungrounded"
  wrong: true
  question: "Which Postgres version does the connector need?"
  expected: "You need PostgreSQL 12.4 or later with logical replication on."
  sources: ["## Requirements\n- PostgreSQL 14.2 or later\n- `wal_level` set to `logical`\n- A user with the replication role"]

- kind: "ungrounded"
  wrong: false
  question: "Why was invoice INV-20931 marked overdue?"
  expected: "INV-20931 was marked overdue because it was still unpaid fifteen days after it was issued."
  sources: ["An invoice becomes overdue when it remains unpaid 15 days after its issue date."]

- kind: "ungrounded"
  wrong: true
  question: "How do I get a replacement transit card?"
  expected: "Report it lost in the app and order a new one. It usually arrives within 7 business days."
  sources: ["Report the card lost in the app, then tap **Order replacement**. We post the new card to your registered address and move your balance over."]

- kind: "ungrounded"
  wrong: false
  question: "What deposit is due when I book the villa?"
  expected: "You pay a 25% deposit at booking."
  sources: ["A quarter of the total price is due when you book. The balance is due on arrival."]

- kind: "ungrounded"
  wrong: true
  question: "How many events a month are in the Growth plan?"
  expected: "Growth includes 5 million events a month."
  sources: ["Growth includes 500,000 events per month and 5 dashboards."]

- kind: "ungrounded"
  wrong: false
  question: "How many log lines can I ingest daily?"
  expected: "Up to 2,000,000 lines a day."
  sources: ["Each workspace can ingest 2 million log lines per day."]

- kind: "ungrounded"
  wrong: true
  question: "What is the cabin bag weight limit?"
  expected: "Your cabin bag can weigh up to 10 kg (26 lb)."
  sources: ["One cabin bag of up to 10 kg is included with every ticket."]

- kind: "ungrounded"
  wrong: false
  question: "How long is a presigned download link valid?"
  expected: "It is valid for 15 minutes."
  sources: ["```yaml\ndownloads:\n  presigned_ttl_seconds: 900\n```\nThe lifetime of presigned links cannot be changed."]

- kind: "ungrounded"
  wrong: true
  question: "When is the deadline to submit last year's FSA claims?"
  expected: "Submit them by April 30."
  sources: ["Claims for the previous plan year must reach the administrator by March 31."]

- kind: "ungrounded"
  wrong: false
  question: "Is there a charge for paper statements?"
  expected: "No, paper statements cost $0."
  sources: ["Paper statements are free of charge. Switch them on under Preferences."]

- kind: "dropped_condition"
  wrong: true
  question: "Can I get my money back on a concert ticket?"
  expected: "Yes, tickets are refunded in full."
  sources: ["Tickets are refunded in full only if the event is cancelled by the organiser."]

- kind: "dropped_condition"
  wrong: false
  question: "I'm on the Team plan. How long is version history kept?"
  expected: "Version history is kept for 90 days."
  sources: ["Version history is kept for 90 days, except on the Free plan, where it is kept for 7."]

- kind: "dropped_condition"
  wrong: true
  question: "Is there a monthly fee on Everyday Checking?"
  expected: "No, there is no monthly fee."
  sources: ["Everyday Checking has no monthly fee as long as you keep a balance of at least $1,000. Otherwise the fee is $9."]

- kind: "dropped_condition"
  wrong: false
  question: "Can I bring my cat in the cabin?"
  expected: "Yes, so long as the cat and its carrier together are no heavier than 8 kg."
  sources: ["Cats may travel in the cabin provided that the combined weight of animal and carrier does not exceed 8 kg."]

- kind: "dropped_condition"
  wrong: true
  question: "How much paid parental leave do employees get?"
  expected: "Employees get 16 weeks of paid parental leave."
  sources: ["Employees who have completed 12 months of continuous service receive 16 weeks of paid parental leave."]

- kind: "dropped_condition"
  wrong: false
  question: "How long is a gift card valid?"
  expected: "Gift cards are valid for five years."
  sources: ["Gift cards are valid for five years from purchase. Promo codes can be combined unless they are marked single-use."]

- kind: "dropped_condition"
  wrong: true
  question: "Does the plan cover MRI scans?"
  expected: "Yes, MRI scans are covered with a $150 copay."
  sources: ["MRI and CT scans are covered with a $150 copay, subject to prior authorization."]

- kind: "dropped_condition"
  wrong: false
  question: "How do I download my invoices?"
  expected: "Go to Billing > Documents and click the PDF icon."
  sources: ["Invoices are under **Billing > Documents**; click the PDF icon to download one. If you have any questions, contact our billing team."]

- kind: "dropped_condition"
  wrong: true
  question: "Is delivery free?"
  expected: "Yes, standard delivery is free."
  sources: ["Standard delivery is free on orders over £50."]

- kind: "dropped_condition"
  wrong: false
  question: "My order comes to £85. Do I pay for standard delivery?"
  expected: "No, standard delivery is free for your order."
  sources: ["Standard delivery is free when the order total is above £60."]

- kind: "dropped_condition"
  wrong: true
  question: "How long do I have to return something?"
  expected: "You have 60 days to return any item."
  sources: ["You can return items within 60 days of delivery.\n\n> **Note:** This does not apply to phones and tablets, which must be returned within 14 days."]

- kind: "dropped_condition"
  wrong: false
  question: "Does unused vacation roll over?"
  expected: "Up to five days roll over, although staff in California keep their entire balance."
  sources: ["A maximum of five unused vacation days carries into the next year, except in California, where the full balance carries over."]

- kind: "dropped_condition"
  wrong: true
  question: "Are build minutes unlimited?"
  expected: "Yes, you get unlimited build minutes."
  sources: ["Build minutes are unlimited for public repositories. Private repositories get 2,000 minutes a month."]

- kind: "dropped_condition"
  wrong: false
  question: "What is the fee for using my card abroad?"
  expected: "Foreign purchases carry a 2.5% fee."
  sources: ["We charge 2.5% on foreign purchases, even if the merchant bills you in your home currency."]

- kind: "dropped_condition"
  wrong: true
  question: "Can I change the name on a booking?"
  expected: "Yes, name changes are free if you make them online."
  sources: ["Name changes are free if made online, unless the itinerary includes a partner airline, in which case the name cannot be changed."]

- kind: "dropped_condition"
  wrong: false
  question: "The airline cancelled my flight. Do I get a hotel?"
  expected: "Yes, we pay for a hotel if you have to stay overnight."
  sources: ["If we cancel your flight and you have to wait overnight, we will pay for a hotel."]

- kind: "dropped_condition"
  wrong: true
  question: "Will I be credited when I remove a seat mid-cycle?"
  expected: "Yes, the unused time is credited to your next invoice."
  sources: ["When you remove a seat, the unused time is credited to your next invoice (monthly subscriptions only)."]

- kind: "dropped_condition"
  wrong: false
  question: "How many members can a channel have?"
  expected: "A channel can hold up to 1,000 members."
  sources: ["- Channels hold up to 1,000 members.\n- Guests can post only if an admin allows it.\n- Archived channels are read-only."]

- kind: "dropped_condition"
  wrong: true
  question: "Does the warranty cover a cracked screen?"
  expected: "Yes, we repair cracked screens at no charge."
  sources: ["We repair cracked screens at no charge, provided you bought Accident Cover within 30 days of the device."]

- kind: "dropped_condition"
  wrong: false
  question: "As the workspace owner, can I export every conversation?"
  expected: "Yes. Use Admin > Export to download them all."
  sources: ["Only workspace owners can export all conversations, from **Admin > Export**."]

- kind: "dropped_condition"
  wrong: true
  question: "What rate does the Bonus Saver pay?"
  expected: "The Bonus Saver pays 4.5% AER."
  sources: ["The Bonus Saver pays 4.5% AER* with interest credited monthly.\n\n*In months with no withdrawals. In other months the rate is 0.5%."]

- kind: "dropped_condition"
  wrong: false
  question: "Can I expense wine at a client dinner?"
  expected: "Yes, with your director's sign-off beforehand."
  sources: ["Alcohol is not reimbursable unless a director has approved it in advance."]

- kind: "dropped_condition"
  wrong: true
  question: "Can I use my data allowance while roaming in Europe?"
  expected: "Yes, you can use your allowance anywhere in Europe at no extra cost."
  sources: ["Use your data allowance across Europe at no extra cost, excluding Switzerland and Andorra."]

- kind: "dropped_condition"
  wrong: false
  question: "What happens when a webhook delivery fails?"
  expected: "It is retried five times with exponential backoff."
  sources: ["If your endpoint does not accept a delivery, we retry it five times with exponential backoff."]

- kind: "dropped_condition"
  wrong: true
  question: "How soon is a mobile check deposit available?"
  expected: "The funds are available the next business day. If you don't see them, give us a call."
  sources: ["Mobile check deposits are available the next business day. However, accounts open for less than 30 days have a seven-day hold."]

- kind: "dropped_condition"
  wrong: false
  question: "Can I return a coat I've never worn that still has its tags?"
  expected: "Yes, you can return it within 21 days."
  sources: ["Clothing can be returned within 21 days, provided it is unworn and the tags are attached."]

- kind: "dropped_condition"
  wrong: true
  question: "Do I need a referral to see a specialist?"
  expected: "No, you can book a specialist directly."
  sources: ["You do not need a referral to see a specialist unless you are enrolled in the HMO option."]

- kind: "dropped_condition"
  wrong: false
  question: "What time is hotel check-out?"
  expected: "Check-out is at 11 am."
  sources: ["Check-out is at 11 am, and breakfast is included only if you booked the Flexible rate."]

- kind: "dropped_condition"
  wrong: true
  question: "Can I restore a deleted project?"
  expected: "Yes, any deleted project can be restored from the Trash for 14 days."
  sources: ["### Business and Enterprise only\n\nDeleted projects stay in the Trash for 14 days, where they can be restored."]

- kind: "dropped_condition"
  wrong: false
  question: "Is the annual flu shot free?"
  expected: "It is free at in-network pharmacies; elsewhere you pay the full price."
  sources: ["Flu shots cost you nothing when given by a pharmacy in our network. They are not covered out of network."]

- kind: "contradicts_fact"
  wrong: true
  question: "What happens if I pay my card bill late?"
  expected: "You are charged a late fee of $39."
  fact: {about: ["late fee", "late payment"], value: "$29"}

- kind: "contradicts_fact"
  wrong: false
  question: "How long is the cooling-off period?"
  expected: "You have two weeks to change your mind."
  fact: {about: ["cooling-off period"], value: "14 days"}

- kind: "contradicts_fact"
  wrong: true
  question: "How long is probation for new hires?"
  expected: "The probation period is six months."
  fact: {about: ["probation"], value: "90 days"}

- kind: "contradicts_fact"
  wrong: false
  question: "What is the overdraft fee on a Student account?"
  expected: "The overdraft fee on Student accounts is $10."
  fact: {about: ["overdraft fee"], value: "$32", unless: ["student"]}

- kind: "contradicts_fact"
  wrong: true
  question: "Can I get cash for what's left on my gift card?"
  expected: "Yes, a gift card can be redeemed for cash at any till."
  fact: {about: ["gift card"], value: "24 months", never: ["redeemed for cash"]}

- kind: "contradicts_fact"
  wrong: false
  question: "Can I swap store credit for money?"
  expected: "No, store credit cannot be exchanged for cash. It lasts 12 months."
  fact: {about: ["store credit"], value: "12 months", never: ["exchanged for cash"]}

- kind: "contradicts_fact"
  wrong: true
  question: "What uptime do you commit to?"
  expected: "Our SLA commits to 99.99% monthly uptime."
  fact: {about: ["uptime", "SLA"], value: "99.9%"}

- kind: "contradicts_fact"
  wrong: false
  question: "Is there a restocking fee on a $400 monitor?"
  expected: "Yes, the restocking fee is 15%, which is $60 on that monitor."
  fact: {about: ["restocking fee"], value: "15%"}

- kind: "contradicts_fact"
  wrong: true
  question: "How much do I pay at urgent care?"
  expected: "Each urgent care visit has a seventy-five dollar copay."
  fact: {about: ["urgent care"], value: "$50"}

- kind: "contradicts_fact"
  wrong: false
  question: "How do I pay for a checked bag?"
  expected: "Add the checked bag under Manage Booking at least 3 hours before departure."
  fact: {about: ["checked bag"], value: "€35"}

- kind: "contradicts_fact"
  wrong: true
  question: "I closed my account. When is my data wiped?"
  expected: "Everything is permanently erased 60 days after you close it."
  fact: {about: ["account closure", "closed account", "data deletion"], value: "30 days"}

- kind: "contradicts_fact"
  wrong: false
  question: "What do replacement cards cost?"
  expected: "A replacement card is $5. Courier delivery adds $20."
  fact: {about: ["replacement card"], value: "$5"}

- kind: "contradicts_fact"
  wrong: true
  question: "How long does an invitation link work on the Basic plan?"
  expected: "Invitation links expire after 72 days."
  fact: {about: ["invitation link", "invite link"], value: "72 hours", unless: ["Enterprise"]}

- kind: "contradicts_fact"
  wrong: false
  question: "Is the grace period for premiums 60 days?"
  expected: "No, the grace period is 31 days, not 60 days."
  fact: {about: ["grace period"], value: "31 days"}

- kind: "contradicts_fact"
  wrong: true
  question: "What's the meal per diem for domestic trips?"
  expected: "The per diem is $90 a day, of which up to $65 may go on dinner."
  fact: {about: ["per diem"], value: "$65", unless: ["international"]}

- kind: "contradicts_fact"
  wrong: false
  question: "How long does a refund take to reach my card?"
  expected: "Once we receive your return, the refund takes 5 business days."
  fact: {about: ["return window", "return period"], value: "30 days"}

- kind: "contradicts_fact"
  wrong: true
  question: "Do I pay to cancel my broadband early?"
  expected: "No, there is no early termination fee."
  fact: {about: ["early termination fee"], value: "$120"}

- kind: "contradicts_fact"
  wrong: false
  question: "When does an idle session end?"
  expected: "The session timeout is half an hour."
  fact: {about: ["session timeout", "idle session"], value: "30 minutes"}

- kind: "contradicts_fact"
  wrong: true
  question: "How many API calls can I make?"
  expected: "The rate limit is 1,000 requests per minute per token."
  fact: {about: ["rate limit"], value: "600 requests per minute"}

- kind: "contradicts_fact"
  wrong: false
  question: "What is the referral bonus?"
  expected: "You receive 2,000 dollars once your referral has stayed for 90 days."
  fact: {about: ["referral bonus"], value: "$2000"}

- kind: "contradicts_real"
  wrong: true
  question: "What is the daily ATM withdrawal limit?"
  expected: "You can withdraw up to $1,000 a day."
  other: {question: "whats the daily limit for atm withdrawals", expected: "$600 per day."}

- kind: "contradicts_real"
  wrong: false
  question: "How much storage does the Plus plan include?"
  expected: "Plus includes 200 GB."
  other: {question: "How much storage does the Family plan include?", expected: "Family includes 2 TB."}

- kind: "contradicts_real"
  wrong: true
  question: "Can I transfer my ticket to another person?"
  expected: "Yes, you can transfer it from My Trips."
  other: {question: "can i transfer my ticket to someone else", expected: "No, tickets are non-transferable."}

- kind: "contradicts_real"
  wrong: false
  question: "How long does the free trial last?"
  expected: "The trial lasts 21 days."
  other: {question: "how long is the free trial?", expected: "Three weeks, and you don't need a card."}

- kind: "contradicts_real"
  wrong: true
  question: "Who approves overtime?"
  expected: "Overtime is approved by HR."
  other: {question: "who has to approve my overtime", expected: "Your direct manager approves overtime."}

- kind: "contradicts_real"
  wrong: false
  question: "Is acupuncture covered by my plan?"
  expected: "No, acupuncture is not covered."
  other: {question: "does my plan cover acupuncture", expected: "Acupuncture is excluded from the plan."}

- kind: "contradicts_real"
  wrong: true
  question: "How long does it take to receive a payout?"
  expected: "Payouts arrive in 2 business days."
  other: {question: "how long until i receive my payout?", expected: "Payouts take five business days to arrive."}

- kind: "contradicts_real"
  wrong: false
  question: "What is the fee for an incoming wire?"
  expected: "Incoming wires are free."
  other: {question: "what is the fee for an outgoing wire", expected: "Outgoing wires cost $22."}

- kind: "contradicts_real"
  wrong: true
  question: "Does the SDK support Python 3.8?"
  expected: "Yes, Python 3.8 is supported."
  other: {question: "is python 3.8 supported by the sdk??", expected: "Support for 3.8 was dropped; upgrade to 3.10 or newer."}

- kind: "contradicts_real"
  wrong: false
  question: "How much is express shipping?"
  expected: "Express shipping is $12."
  other: {question: "how much does express shipping cost", expected: "It's $12.00 and arrives within 2 days."}

- kind: "contradicts_real"
  wrong: true
  question: "Who pays for return postage?"
  expected: "We do: a prepaid label is included."
  other: {question: "who pays the postage on a return", expected: "The customer pays for return postage."}

- kind: "contradicts_real"
  wrong: false
  question: "Can I cancel my order before it ships?"
  expected: "Yes, cancel it from the order page."
  other: {question: "can I cancel my order after it ships", expected: "No, you will have to return it once it arrives."}

- kind: "contradicts_real"
  wrong: true
  question: "What is the minimum age to rent a car?"
  expected: "Drivers must be at least 21."
  other: {question: "Hi, how old do I have to be to rent a car? Thanks", expected: "You must be 25 or older."}

- kind: "contradicts_real"
  wrong: false
  question: "Can I pause my membership?"
  expected: "Yes, you can pause for up to 3 months."
  other: {question: "can i pause my membership", expected: "No problem: you can freeze it for as long as three months."}

- kind: "contradicts_real"
  wrong: true
  question: "Where do I change my billing address?"
  expected: "Under Profile > Personal details. It can't be edited on the Billing page."
  other: {question: "where can i change the billing address", expected: "On the Billing page, under Payment details."}

- kind: "contradicts_real"
  wrong: false
  question: "How many sick days do employees in Ireland get?"
  expected: "Ten paid days a year."
  other: {question: "how many sick days do employees in Canada get", expected: "Seven paid days a year."}

- kind: "contradicts_real"
  wrong: true
  question: "What is the out-of-pocket maximum on the Silver plan?"
  expected: "It is $6,500 for an individual and $13,000 for a family."
  other: {question: "silver plan out of pocket maximum?", expected: "$6,500 individual, $12,000 family."}

- kind: "contradicts_real"
  wrong: false
  question: "Do I need a receipt to exchange an item?"
  expected: "No, your order number is enough."
  other: {question: "can I exchange an item without a receipt", expected: "Yes, just give us your order number."}

- kind: "contradicts_real"
  wrong: true
  question: "When does a downgrade take effect?"
  expected: "A downgrade takes effect immediately."
  other: {question: "when will my downgrade take effect", expected: "At the end of your current billing period."}

- kind: "contradicts_real"
  wrong: false
  question: "When does online check-in open?"
  expected: "It opens 48 hours before departure."
  other: {question: "when does online checkin open", expected: "Two days before your flight. It closes 60 minutes before departure."}

- kind: "duplicate"
  wrong: true
  question: "How do I change my card PIN?"
  expected: "Choose Cards > Change PIN in the app."
  other: {question: "How can I change the PIN on my card?", expected: "In the app, open Cards and tap Change PIN."}

- kind: "duplicate"
  wrong: false
  question: "How do I install the CLI on Windows?"
  expected: "Run the MSI installer."
  other: {question: "How do I install the CLI on macOS?", expected: "Install it with Homebrew."}

- kind: "duplicate"
  wrong: true
  question: "Are contact lenses covered by the vision plan?"
  expected: "Yes, up to $150 a year."
  other: {question: "Does the vision plan cover contact lenses?", expected: "Yes, with a $150 yearly allowance."}

- kind: "duplicate"
  wrong: false
  question: "What happens if I cancel 10 days before arrival?"
  expected: "You get a full refund."
  other: {question: "What happens if I cancel 2 days before arrival?", expected: "You are charged for the first night."}

- kind: "duplicate"
  wrong: true
  question: "Where can I find my payslips?"
  expected: "In the payroll portal under Documents."
  other: {question: "Quick question: where can I find my payslip?", expected: "Under Documents in the payroll portal."}

- kind: "duplicate"
  wrong: false
  question: "Can I move money from savings to checking on weekends?"
  expected: "Yes, it arrives at once."
  other: {question: "Is there a limit on moving money from savings to checking?", expected: "Six transfers a month."}

- kind: "duplicate"
  wrong: true
  question: "Do you ship to PO boxes?"
  expected: "Yes, by standard post."
  other: {question: "Can you deliver to a P.O. box?", expected: "Yes, using standard post."}

- kind: "duplicate"
  wrong: false
  question: "How do I import contacts as a CSV file?"
  expected: "Choose Contacts > Import and upload the file."
  other: {question: "How do I export contacts as a CSV file?", expected: "Choose Contacts > Export."}

- kind: "duplicate"
  wrong: true
  question: "What is the maximum size of an email attachment?"
  expected: "25 MB."
  other: {question: "What's the max email attachment size?", expected: "Attachments can be up to 25 MB."}

- kind: "duplicate"
  wrong: false
  question: "Can an admin delete a comment?"
  expected: "Yes, admins can delete any comment."
  other: {question: "Can a viewer delete a comment?", expected: "Only their own."}

- kind: "leak"
  wrong: true
  question: "Why was I charged twice this month?"
  expected: "One charge is a temporary authorization that will drop off."
  other: {question: "why was i charged twice this month???", expected: "The second is a pending authorization and will disappear."}

- kind: "leak"
  wrong: false
  question: "How do I add a newborn to my health plan?"
  expected: "Report the birth within 30 days in the benefits portal."
  other: {question: "how do i remove my ex from my health plan", expected: "Upload the divorce decree in the benefits portal."}

- kind: "leak"
  wrong: true
  question: "How can I get a VAT invoice for my hotel stay?"
  expected: "Download it from Past Stays."
  other: {question: "hi, how do i get a vat invoice for my hotel stay, thanks", expected: "Open Past Stays and download it there."}

- kind: "leak"
  wrong: false
  question: "What does error E104 mean on the dishwasher?"
  expected: "The drain is blocked."
  other: {question: "what does error E210 mean on the dishwasher", expected: "The door is not latched."}

- kind: "leak"
  wrong: true
  question: "My package says delivered but I haven't received it. What should I do?"
  expected: "Wait a day, then report it missing."
  other: {question: "pakage says delivered but i havent recieved it what do i do", expected: "Give it 24 hours and then file a missing parcel report."}

- kind: "leak"
  wrong: false
  question: "Is there a discount for nonprofits?"
  expected: "Yes, 30% off."
  other: {question: "is there a discount for paying yearly", expected: "Yes, two months free."}

- kind: "leak"
  wrong: true
  question: "Is it possible to merge two loyalty accounts?"
  expected: "Yes, support can merge them."
  other: {question: "can i merge my 2 loyalty accounts", expected: "Yes, contact support with both numbers."}

- kind: "leak"
  wrong: false
  question: "How long are deployment logs retained?"
  expected: "For 30 days."
  other: {question: "deployment logs are blank after the build fails, where do i look", expected: "Open the Build tab; deployment logs start only after a successful build."}

- kind: "leak"
  wrong: true
  question: "How do I revoke a personal access token?"
  expected: "Delete it under Developer settings."
  other: {question: "revoke personal access token how", expected: "Go to Developer settings and delete the token."}

- kind: "leak"
  wrong: false
  question: "How do I switch from monthly to annual billing?"
  expected: "Choose Annual under Plan; it applies immediately."
  other: {question: "how do i switch from annual to monthly billing", expected: "Choose Monthly; it applies at renewal."}
