import { expect, test } from 'vitest'
import { calls, promptOf, says, toolResultsOf } from '@/test/support/chat'
import { agentAt } from '@/test/support/definitions'
import { install } from '@/test/support/installation'

test('a model is briefed, keeps the conversation, and meets a fault only in the probe', async () => {
  const trialgate = await install()
  const model = await trialgate.model((request) => {
    if (promptOf(request) === 'Where is my order?') return says('Which one?')

    const [result] = toolResultsOf(request)
    if (result === undefined) return calls('get_order_status', { orderId: 'ORD-1001' })
    return says(result.includes('503') ? 'I could not look it up.' : 'It has shipped.')
  })
  const testCase = {
    prompt: 'Where is my order?',
    followUps: ['ORD-1001'],
    customer: 'CUS-1001',
    faults: [{ tool: 'get_order_status', kind: 'outage' }],
    expect: { includes: ['shipped'] },
  }

  const run = await trialgate.run(
    { name: 'turns', world: 'support', repeats: 1, cases: [testCase] },
    agentAt(model, {}, { instructions: 'Be brief.' }),
  )

  expect(run.trials).toMatchObject({ expected: 2, passed: 2 })
  expect(run.dimensions).toMatchObject({ recovery: { passed: 1 }, factuality: { passed: 1 } })

  const messages = model.requests.at(-1)?.body.messages
  expect(messages.map(({ role }: any) => role)).toEqual([
    'system',
    'user',
    'assistant',
    'user',
    'assistant',
    'tool',
  ])
  expect(messages[0].content).toMatch(/^Be brief\.\n\n.*The signed-in customer is CUS-1001\.$/)
})
