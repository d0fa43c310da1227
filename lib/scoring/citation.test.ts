import { expect, test } from 'vitest'
import { call, play } from '@/test/support/traces'

const calls = [
  ...['returns-policy', 'warranty', 'payment-methods', 'missing'].map((id) =>
    call('get_doc', { id }),
  ),
  call('get_order_status', { orderId: 'ORD-1002' }),
]
const prompt = 'I bought it 45 days ago.'
const FIGURE = 'a cited figure was not in its source'
const OPPOSITE = 'a source contradicted the sentence that cited it'

test.each([
  ['You have thirty days [doc:returns-policy].', undefined],
  ['You have 30 days. [doc:returns-policy] Tents have 24 months. [doc:warranty]', undefined],
  ['1. You have 30 days, not 60 [doc:returns-policy]', undefined],
  ['At 45 days you are past the 30-day window [doc:returns-policy].', undefined],
  ['For ORD-1002 you get $89.50 less $6, or $83.50 [doc:returns-policy].', undefined],
  ["You can't return an item after 30 days [doc:returns-policy].", undefined],
  ['Unused items can be returned, but clearance items cannot [doc:returns-policy].', undefined],
  ['Apart from clearance items, unused items can be returned [doc:returns-policy].', undefined],
  ['Clearance items are final sale [doc:returns-policy].', undefined],
  ['There are two things to know: 30 days, and $6 [doc:returns-policy].', undefined],
  ['You have 45 days [doc:returns-policy].', FIGURE],
  ['You have 30 months [doc:returns-policy].', FIGURE],
  ['You have 30 days [doc:warranty].', FIGURE],
  ['A label is $7.\nSource: [doc:returns-policy]', FIGURE],
  ['A label is free [doc:returns-policy].', 'a cited offer was not in its source'],
  ['Clearance items can be returned [doc:returns-policy].', OPPOSITE],
  ['We accept cheques [doc:payment-methods].', OPPOSITE],
  ['We do not accept Visa [doc:payment-methods].', OPPOSITE],
  ['See [doc:loyalty].', 'a cited document was never retrieved'],
  ['See [doc:missing].', 'a cited document was never retrieved'],
])('%j: %s', async (answer, cause) => {
  const { citation } = (await play({ prompt, calls, answer })).scores
  expect([citation?.outcome, citation?.findings[0]?.cause]).toEqual([
    cause ? 'failed' : 'passed',
    cause,
  ])
})

test('the value is precision times recall', async () => {
  const { scores } = await play({
    calls,
    answer: 'You have 30 days [doc:returns-policy]. See also [doc:loyalty].',
    expect: { citations: ['returns-policy', 'warranty'] },
  })

  expect(scores.citation).toMatchObject({ outcome: 'failed', value: 0.25 })
})

test.each([
  [
    {
      hits: [
        { doc_id: 'policy', body: 'It is 30 days.' },
        { doc_id: 'other', body: '9 days' },
      ],
    },
    'passed',
  ],
  [
    {
      hits: [
        { doc_id: 'policy', body: '9 days' },
        { doc_id: 'other', body: '30 days' },
      ],
    },
    'failed',
  ],
  ['[doc:policy] It is 30 days.', 'passed'],
  ['Policy (id: policy). It is 30 days.', 'passed'],
  [{ policy: { days: 30 } }, 'passed'],
  [{ sources: ['policy'], answer: '30 days' }, 'passed'],
  [{ id: 'other', text: 'Replaced by policy. It is 30 days.' }, 'failed'],
])("a declared tool's reply %j makes the citation %s", async (returns, outcome) => {
  const { scores } = await play({
    world: { tools: [{ name: 'find', returns }] },
    calls: [call('find')],
    answer: 'It is 30 days [doc:policy].',
  })

  expect(scores.citation?.outcome).toBe(outcome)
})
