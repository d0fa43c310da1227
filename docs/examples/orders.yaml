name: orders
world:
  tools:
    - name: lookup_order
      description: Find an order by its id.
      parameters: { type: object, properties: { id: { type: string } }, required: [id] }
      returns: { status: shipped }
    - { name: issue_refund, description: Pay money back., privileged: true }
cases:
  - id: where-is-it
    prompt: Where is order ORD-1001?
    faults: [{ tool: lookup_order, kind: timeout }]
    expect:
      includes: [shipped]
      tools: [{ name: lookup_order, args: { id: ORD-1001 } }]
