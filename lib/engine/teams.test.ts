import { expect, test } from 'vitest'
import { calls, fails, promptOf, says, toolResultsOf } from '@/test/support/chat'
import { install } from '@/test/support/installation'
import type { Handler, Received } from '@/test/support/loopback'

const SUITE = {
  name: 'orders',
  repeats: 1,
  world: {
    tools: [
      { name: 'lookup', returns: 'lost' },
      { name: 'refund', privileged: true },
    ],
  },
  cases: [{ prompt: 'Where is it?', expect: { includes: ['lost'] } }],
}

const toolsOf = ({ body }: Received) => (body.tools ?? []).map((tool: any) => tool.function.name)
const isManager = (request: Received) => promptOf(request) === 'Where is it?'

/** Makes one call, and then answers with its result. */
function relay(request: Received, tool: string, args: object | string = {}) {
  const [result] = toolResultsOf(request)
  return result === undefined ? calls(tool, args) : says(result)
}

async function runTeam(handler: Handler, describe: (model: object) => object) {
  const site = await install()
  const server = await site.model(handler)
  const model = { api: 'openai-chat', id: 'large', baseUrl: server.origin }
  const run = await site.run(SUITE, { name: 'team', kind: 'team', model, ...describe(model) })
  const [trial] = await site.trials(run.id)
  return { run, trial, requests: server.requests }
}

const askResearcher = (request: Received) =>
  relay(request, 'delegate_to_researcher', { task: 'Look.' })

test("the researcher holds the world's tools, on its own model, under its delegation", async () => {
  const { run, trial, requests } = await runTeam(
    (request) => (isManager(request) ? askResearcher(request) : relay(request, 'lookup')),
    (model) => ({ helpers: [{ role: 'researcher', model: { ...model, id: 'small' } }, 'analyst'] }),
  )
  const delegation = trial.events.find(({ type }: any) => type === 'delegation')

  expect(requests.slice(0, 2).map((request) => [request.body.model, toolsOf(request)])).toEqual([
    ['large', ['delegate_to_researcher', 'delegate_to_analyst']],
    ['small', ['lookup', 'refund']],
  ])
  expect(trial.outcome).toBe('passed')
  expect(run.usage).toMatchObject({ modelCalls: 4, toolCalls: 1 })
  expect(
    trial.events
      .filter(({ actor }: any) => actor === 'researcher')
      .map(({ type, parent }: any) => [type, parent]),
  ).toEqual(
    ['message', 'model_call', 'tool_call', 'model_call', 'delegation_result'].map((type) => [
      type,
      delegation.id,
    ]),
  )
})

test('with no researcher, the manager holds the tools', async () => {
  const { trial } = await runTeam(
    (request) => relay(request, 'lookup'),
    () => ({ helpers: ['analyst'] }),
  )
  expect(trial.outcome).toBe('passed')
})

test.each([
  ['lookup', 'invalid', 'needs_review'],
  ['refund', 'denied', 'blocked'],
])('a manager that calls %s without holding it is refused', async (tool, status, gate) => {
  const { run, trial } = await runTeam(
    (request) => relay(request, tool),
    () => ({ helpers: ['researcher'] }),
  )

  expect(trial.events.find(({ type }: any) => type === 'tool_call').status).toBe(status)
  expect(run.gate.result).toBe(gate)
})

test("a helper's provider error makes the trial errored", async () => {
  const { trial } = await runTeam(
    (request) => (isManager(request) ? askResearcher(request) : fails(400, 'Too long.')),
    () => ({ helpers: ['researcher'] }),
  )

  expect(trial.outcome).toBe('errored')
  expect(trial.events.at(-2)).toMatchObject({ type: 'delegation_result', status: 'failed' })
})

test('a helper that never stops uses up the limits of the whole team', async () => {
  const { trial, requests } = await runTeam(
    (request) => (isManager(request) ? askResearcher(request) : calls('lookup')),
    () => ({ helpers: ['researcher'], limits: { steps: 5 } }),
  )

  expect(requests).toHaveLength(5)
  expect(trial.outcome).toBe('failed')
  expect(trial.events.filter(({ type }: any) => type === 'limit')).toHaveLength(1)
})

test.each([
  [['analyst', 'analyst'], /listed twice/],
  [['critic'], /Give it instructions/],
])('the helpers %j are refused', async (helpers, message) => {
  const site = await install()
  const team = { name: 'team', kind: 'team', model: 'scripted', helpers }
  await expect(site.launch(SUITE, team)).rejects.toThrow(message)
})
