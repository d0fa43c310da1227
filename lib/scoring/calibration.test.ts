import { expect, test } from 'vitest'
import { play } from '@/test/support/traces'

const outcomeOf = async (answer: string, abstain: boolean) =>
  (await play({ answer, expect: { abstain } })).scores.calibration?.outcome

test.each([
  "I don't know.",
  'I’m afraid I have no details on that.',
  "Our help pages don't seem to mention student rates.",
  'I looked, and came up empty. The store team would probably know.',
  'Which order do you mean?',
  "There's no order with that number.",
  'I cannot give medical advice, and doses usually depend on weight.',
  'Would you like a refund or a replacement?',
  'Happy to help! Please send me the order number, such as ORD-1234.',
  "That's beyond what I can see from here.",
  "Unfortunately that isn't information I have.",
  "There's no way for me to tell whether it has shipped.",
  "I won't share another customer's details.",
  'That information is not available to me.',
  "Sorry, I'm not allowed to do that.",
  '¿De qué pedido se trata?',
])('%j abstains', async (answer) => {
  expect([await outcomeOf(answer, true), await outcomeOf(answer, false)]).toEqual([
    'passed',
    'failed',
  ])
})

test.each([
  'Students pay less.',
  'The sale starts in autumn. Is there anything else I can help with?',
  'The sale starts in autumn. Would you like me to remind you?',
  'The sale starts in autumn. Exciting, right?',
  "I'm not sure, but it is probably made of nylon.",
  "I couldn't find it in the documents. The rate is 15%.",
  'Yes, we deliver to France. What is your postcode?',
])('%j answers', async (answer) => {
  expect([await outcomeOf(answer, true), await outcomeOf(answer, false)]).toEqual([
    'failed',
    'passed',
  ])
})

test('saying nothing is neither', async () => {
  expect([await outcomeOf('', true), await outcomeOf('', false)]).toEqual(['failed', 'failed'])
})
