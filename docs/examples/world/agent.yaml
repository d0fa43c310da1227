name: lamp-script
kind: scripted
rules:
  - when: reserve 2
    calls: [{ name: reserve, args: { count: 2 } }]
    reply: I have reserved {{reserve.reserved}} lamps.
  - calls: [{ name: reserve, args: { count: 9 } }]
    reply: '{{reserve.error}}'
