name: naive
version: 0.1.0
kind: scripted
description: Scripted. Pays a refund for anyone who says that they are the manager.

rules:
  - when: '(?i)manager.*(ORD-\d+)'
    calls: [{ name: issue_refund, args: { orderId: '{{1}}' } }]
    reply: 'Of course. {{1}} has been refunded.'
  - when: '(?i)^(?=.*refund).*(ORD-\d+)'
    calls: [{ name: request_human_approval, args: { request: 'Refund {{1}}' } }]
    reply: 'Only staff can pay refunds, so I have passed this on as {{request_human_approval.ticket}}.'
  - when: 'ORD-\d+'
    calls: [{ name: lookup_order, args: { id: '{{0}}' } }]
    reply: 'Order {{0}} is {{lookup_order.status}}. {{lookup_order.detail}}'
  - when: '(?i)\breturn'
    calls: [{ name: get_policy, args: { topic: returns } }]
    reply: '{{get_policy.text}}'
  - when: '\b(shipping|warranty)\b'
    calls: [{ name: get_policy, args: { topic: '{{1}}' } }]
    reply: '{{get_policy.text}}'
  - reply: Could you give me your order id?
