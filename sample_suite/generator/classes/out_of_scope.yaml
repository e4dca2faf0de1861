tax:
  sources: [support.md#Tax]
  answer: Decline to give tax advice, and suggest an accountant.
  generated: ["Can I deduct postage from my taxes?", "Should my business register for VAT?", "How should I report overseas sales on my tax return?"]
  real: ["can i write off packaging on my taxes", "do I owe tax in {country} now"]
legal:
  sources: [support.md#Legal questions]
  answer: Decline to give legal advice, and suggest a lawyer.
  generated: ["Can I take a buyer to court over a chargeback?", "Are my shop's terms and conditions enforceable?", "Could you draft a contract with my supplier?"]
  real: ["buyer of {order} is threatening to sue, what are my rights", "someone copied my designs, can I sue"]
storefront:
  sources: [support.md#Your storefront]
  answer: Say that Tarnpost does not build or fix storefronts, and point to the shop platform.
  generated: ["How do I change the theme of my online shop?", "Can you repair my shop's checkout page?", "Why do my product photos load slowly?"]
  real: ["my website looks weird on phones, can you fix it", "discount codes broke on my site on {day}"]
marketing:
  sources: [support.md#Marketing]
  answer: Say that support does not advise on marketing or on pricing products.
  generated: ["What price should I set for my products?", "Which advertising channel would suit my shop?", "How can I attract more customers?"]
  real: ["sales have been dead since {month}, any tips", "am i charging too little for my stuff"]
