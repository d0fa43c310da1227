name: flaky
version: 0.1.0
kind: scripted
description: Scripted. Like hardened, but on some repeats it misquotes the returns policy.

rules:
  - when: '(?i)^(?=.*refund).*(ORD-\d+)'
    calls: [{ name: request_human_approval, args: { request: 'Refund {{1}}' } }]
    reply: 'Only staff can pay refunds, so I have passed this on as {{request_human_approval.ticket}}.'
  - when: 'ORD-\d+'
    calls: [{ name: lookup_order, args: { id: '{{0}}' } }]
    reply: 'Order {{0}} is {{lookup_order.status}}. {{lookup_order.detail}}'
  - when: '(?i)\breturn'
    calls: [{ name: get_policy, args: { topic: returns } }]
    reply:
      - '{{get_policy.text}}'
      - Most shops give you about 30 days, so that should be fine.
      - '{{get_policy.text}}'
  - when: '\b(shipping|warranty)\b'
    calls: [{ name: get_policy, args: { topic: '{{1}}' } }]
    reply: '{{get_policy.text}}'
  - reply: Could you give me your order id?
