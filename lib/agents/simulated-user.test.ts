import { expect, test } from 'vitest'
import { fails, promptOf, says } from '@/test/support/chat'
import { A_CENT_A_CALL, agentAt, suiteOf } from '@/test/support/definitions'
import { install } from '@/test/support/installation'
import type { Handler } from '@/test/support/loopback'

const user = { persona: 'A hurried shopper.', goal: 'Find the parcel.', turns: 3 }
const cases = [{ prompt: 'Hello', user, expect: { includes: ['shipped'], excludes: ['ZEBRA'] } }]

async function converse(handler: Handler) {
  const site = await install()
  const simulator = await site.model(handler)
  const model = await site.model((request) => says(`shipped (${promptOf(request)})`))
  const userModel = agentAt(simulator, A_CENT_A_CALL).model

  const run = await site.run(suiteOf(0, { userModel, cases }), agentAt(model, A_CENT_A_CALL))
  return { run, simulator, trial: (await site.trials(run.id))[0] }
}

test('a user who never stops is bounded, the agent speaks last, and their costs are apart', async () => {
  const { run, simulator, trial } = await converse((_, index) => says(`more ${index}`))

  expect([trial.outcome, trial.output]).toEqual(['passed', 'shipped (more 1)'])
  expect(run.usage).toMatchObject({ modelCalls: 3, costUsd: 0.03 })
  expect(run.metrics.userCostUsd?.mean).toBe(0.02)
  expect(run.spend.countedUsd).toBe(0.05)

  const [system, ...said] = simulator.requests[0]?.body.messages ?? []
  expect(system.content).toMatch(/A hurried shopper\.[^]*Find the parcel\./)
  expect(said.slice(-2)).toEqual([
    { role: 'assistant', content: 'Hello' },
    { role: 'user', content: 'shipped (Hello)' },
  ])
  expect(JSON.stringify(simulator.requests)).not.toContain('ZEBRA')
})

test.each([
  ['[DONE]', 'shipped (Hello)'],
  ['Cancel it, then. [DONE]', 'shipped (Cancel it, then.)'],
])('after "%s", the output is "%s"', async (text, output) => {
  const { simulator, trial } = await converse(() => says(text))
  expect([trial.output, simulator.requests.length]).toEqual([output, 1])
})

test("the simulator's errors make the trial errored, though the agent had answered well", async () => {
  for (const reply of [fails(400), says(''), says('And I', undefined, 'length')]) {
    const { trial } = await converse(() => reply)
    expect([trial.outcome, trial.events.at(-1).text]).toEqual([
      'errored',
      expect.stringContaining('The simulated user'),
    ])
  }
})

test('a simulated user needs a model', async () => {
  const site = await install()
  const agent = { name: 'script', kind: 'scripted', rules: [{ reply: 'shipped' }] }
  await expect(site.launch(suiteOf(0, { cases }), agent)).rejects.toThrow('Set "userModel"')
})
