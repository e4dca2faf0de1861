phone:
  sources: [support.md#Channels]
  answer: There is no phone line. Support works by chat and email.
  generated: ["What are the opening hours of your phone line?", "Which number should I call to reach support?"]
  real: ["what number do i ring", "can't find your phone number anywhere"]
warehouse:
  sources: [support.md#Warehousing]
  answer: Tarnpost has no warehouses or vans. You pack the parcels and carriers deliver them.
  generated: ["To which of your warehouses should I send my stock?", "When will the Tarnpost van deliver my parcels?"]
  real: ["where do I send my stock for you to pack", "which of your warehouses is nearest {country}"]
duties:
  sources: [customs.md#Duties]
  answer: Tarnpost does not pay them. The buyer does, unless you choose Prepay duties on the order.
  generated: ["Since Tarnpost pays import duties, where do I see them?", "How do I claim the free import duties?"]
  real: ["you cover the duty to {country} right, so why was my buyer charged"]
trial-card:
  sources: [plans.md#Trial]
  answer: The free trial needs no card.
  generated: ["Which cards do you accept for starting the trial?", "How do I remove the card that the trial requires?"]
  real: ["where do i enter my card to start the trial"]
unlimited:
  sources: [plans.md#Labels]
  answer: Growth is not unlimited. It includes 4,000 labels a month.
  generated: ["How do I turn on the unlimited labels in Growth?", "As Growth is unlimited, why is there a label counter?"]
  real: ["growth is unlimited so why's there a counter"]
