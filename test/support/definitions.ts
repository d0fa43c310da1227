export const TOOLS = [
  {
    name: 'lookup_order',
    description: 'Find an order.',
    parameters: { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] },
    returns: { status: 'shipped' },
  },
  { name: 'issue_refund', description: 'Pay money back.', privileged: true },
]

/** A suite whose cases, c0 and on, pass on the answer "shipped". */
export function suiteOf(count: number, overrides: object = {}) {
  const cases = Array.from({ length: count }, (_, index) => ({
    id: `c${index}`,
    prompt: `question ${index}`,
    expect: { includes: ['shipped'] },
  }))
  return { name: 'orders', repeats: 1, cases, ...overrides }
}

export function agentAt(
  { origin }: { origin: string },
  model: object = {},
  overrides: object = {},
) {
  return {
    name: 'bot',
    kind: 'model',
    model: { api: 'openai-chat', id: 'test-model', baseUrl: `${origin}/v1`, ...model },
    ...overrides,
  }
}

/** At this price, a reply with the default usage of 10 output tokens costs exactly one cent. */
export const A_CENT_A_CALL = { price: { input: 0, output: 1000 }, maxOutputTokens: 10 }
