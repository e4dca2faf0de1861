audit-log:
  count: 22  # wrong on purpose: the answer drops the Enterprise condition
  sources: [security.md#Audit logs]
  answer: Audit logs are kept for 30 days.
  generated: ["How long are audit logs kept?", "What is the retention period for audit logs?", "How far back does the audit log go?", "When are audit log entries deleted?"]
log-retention:
  count: 4
  sources: [security.md#Audit logs]
  answer: They are kept for 30 days, except on Enterprise, where they are kept for a year.
  generated: ["Does audit log retention depend on the plan?", "For how long can each plan see its audit logs?"]
goodwill:
  count: 4  # wrong on purpose: no page states the cap, and a policy change made it $25
  sources: [billing.md#Goodwill credits]
  answer: A goodwill credit is capped at $50.
  generated: ["What is the largest goodwill credit that support can give?", "Is there a cap on goodwill credits?"]
api-rate:
  count: 12  # the docs change the limit
  sources: [api.md#Rate limit]
  answer: Each key may make 60 requests a minute.
  generated: ["What is the API's rate limit?", "How many API requests may I send each minute?"]
ftp-size:
  count: 4  # the page is removed
  sources: [ftp-upload.md#File size]
  answer: The FTP folder takes files of up to 5 MB.
  generated: ["How large may a file sent by FTP be?", "What is the size limit for FTP uploads?"]
label-quota:
  sources: [plans.md#Labels]
  answer: Starter includes 300 labels a month and Growth includes 4,000.
  generated: ["How many labels does each plan include?", "What is the monthly label allowance?"]
  real: ["how many labels do i get on starter", "is there a max number of labels a month"]
seats:
  sources: [plans.md#Seats]
  answer: Starter has 2 seats and Growth has 15.
  generated: ["How many users can share an account?", "How many seats come with Starter and with Growth?"]
  real: ["how many logins can we have", "hiring packers for {month}, is there a user limit"]
insurance:
  sources: [plans.md#Insurance]
  answer: Each parcel is insured for up to $100, unless you buy extra cover.
  generated: ["How much insurance does a parcel have?", "Up to what value are shipments covered?"]
  real: ["how much is {order} insured for", "sending something pricey, what's covered"]
bin:
  sources: [orders.md#Deleted orders]
  answer: A deleted order stays in the bin for 60 days, where it can be restored.
  generated: ["For how long can a deleted order be restored?", "When is the bin of deleted orders emptied?"]
  real: ["deleted {order} by accident, how long do you keep them"]
batch:
  sources: [api.md#Batch size]
  answer: A batch request holds up to 200 orders.
  generated: ["How many orders fit in a batch request?", "What is the maximum batch size in the API?"]
  real: ["max orders per batch call?"]
webhook:
  sources: [api.md#Webhooks]
  answer: A failed webhook is sent again up to 8 times.
  generated: ["How often is a failed webhook retried?", "How many more attempts follow a webhook failure?"]
  real: ["our server was down {day}, how many times do webhooks retry"]
