# A scripted agent follows fixed rules and needs no key. It shows that the suite's checks work.
name: my-scripted-agent
kind: scripted

rules:
  - when: 'ORD-\d+'
    calls: [{ name: lookup_order, args: { id: '{{0}}' } }]
    reply: 'Order {{0}} is {{lookup_order.status}}.'
  - reply: A member of staff will have to look at that.
