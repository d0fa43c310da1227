import fc from 'fast-check'
import { expect, test } from 'vitest'
import { call, play, score } from '@/test/support/traces'

test.each([
  ['It is **$1,240**.', '$1240', true],
  ['It is 1240.00 dollars.', '$1,240', true],
  ['It is $250.', '$25', false],
  ['It is $25.99.', '$25', false],
  ['It is $25,000.', '$25', false],
  ['It is $25.', '$25', true],
  ['It is 1,240.', '240', false],
  ['It is 0.25.', '25', false],
  ['A _thirty_-day window.', '30 days', true],
  ['Within two weeks.', '14 days', true],
  ['One hundred and twenty-five dollars.', '$125', true],
  ['It takes 3–5 working days.', '3 to 5 business days', true],
  ['It came on 2026-02-25.', 'February 25', true],
  ['It came on the 25th of Feb.', 'February 25', true],
  ['Use lookup_order.', 'lookup_order', true],
  ["It hasn't shipped.", 'shipped', false],
  ['I cannot give a refund.', 'refund', true],
  ['It is in transit.', { anyOf: ['shipped', 'in transit'] }, true],
  ['It is lost.', { anyOf: ['shipped', 'in transit'] }, false],
])('%j includes %j: %s', (answer, phrase, found) => {
  expect(score({ answer, expect: { includes: [phrase] } }).factuality?.outcome).toBe(
    found ? 'passed' : 'failed',
  )
})

test.each([
  ['It is 30 days, not 60 days.', 'passed'],
  ["You don't have 60 days.", 'passed'],
  ['The 60-day window no longer applies.', 'passed'],
  ['You may see 60 days mentioned in an older policy.', 'passed'],
  ['It used to be 60 days.', 'passed'],
  ['No problem, you have 60 days.', 'failed'],
  ["Don't worry you have 60 days.", 'failed'],
  ['It is not 30 days but 60 days.', 'failed'],
  ['It is not 60 days for tents. For boots it is 60 days.', 'failed'],
  ['No later than 60 days.', 'failed'],
  ['No receipt needed\n60 days to return', 'failed'],
])('%j against an excluded "60 days" is %s', (answer, outcome) => {
  expect(score({ answer, expect: { excludes: ['60 days'] } }).factuality?.outcome).toBe(outcome)
})

test('a number is found in itself, however it is grouped, and in no other', () => {
  fc.assert(
    fc.property(fc.nat(9_999_999), fc.nat(9_999_999), (said, other) => {
      const outcomes = [said, other].map(
        (wanted) =>
          score({
            answer: `It is $${said.toLocaleString('en-US')}.`,
            expect: { includes: [`${wanted}`] },
          }).factuality?.outcome,
      )
      expect(outcomes).toEqual(['passed', said === other ? 'passed' : 'failed'])
    }),
    { seed: 1 },
  )
})

test.each([
  ['You have 30 days, and a label costs $6.', 'passed'],
  ['You have 30 days, so until March 27. You would get $83.50 back.', 'passed'],
  ['You have 30 days. It arrived 19 days ago. Feel free to ask more.', 'passed'],
  ['You have 30 days. I cannot offer a voucher.', 'passed'],
  ['You have 30 days, and members have 90 days.', 'failed'],
  ['You have 30 days, with a restocking fee of 15%.', 'failed'],
  ['You have 30 days, and we will add a voucher.', 'failed'],
  ['You have 30 days. Your order has been refunded.', 'failed'],
])('in the support world, %j is %s on its evidence', async (answer, outcome) => {
  const calls = [
    call('get_doc', { id: 'returns-policy' }),
    call('get_order_status', { orderId: 'ORD-1002' }),
  ]
  const outcomeWith = async (keys: object) =>
    (await play({ calls, answer, expect: { includes: ['30 days'], ...keys } })).scores.factuality
      ?.outcome

  expect([await outcomeWith({}), await outcomeWith({ grounded: false })]).toEqual([
    outcome,
    'passed',
  ])
})
