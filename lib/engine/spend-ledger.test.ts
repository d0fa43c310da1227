import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { previewRun } from '@/lib/operations/preview-run'
import { formatReference } from '@/lib/common/format'
import { calls, fails, says } from '@/test/support/chat'
import { A_CENT_A_CALL, agentAt, suiteOf, TOOLS } from '@/test/support/definitions'
import { install } from '@/test/support/installation'

test('the cap holds with 32 calls in flight, and resuming sets a new total', async () => {
  const trialgate = await install()
  const model = await trialgate.model(async () => (await sleep(30), says('shipped')))

  const run = await trialgate.run(suiteOf(100), agentAt(model, A_CENT_A_CALL), {
    concurrency: 32,
    maxCostUsd: 0.405,
  })

  expect(model.requests).toHaveLength(40)
  expect(run).toMatchObject({
    status: 'stopped',
    missing: 60,
    usage: { costUsd: 0.4 },
    spend: { countedUsd: 0.4 },
  })
  expect(run.gate).toMatchObject({
    result: 'incomplete',
    reasons: [expect.stringContaining('spend cap of $0.405'), expect.anything()],
  })

  await trialgate.resume(run.id)
  expect(model.requests).toHaveLength(40)

  await trialgate.resume(run.id, { maxCostUsd: 0.7 })
  expect(model.requests).toHaveLength(70)

  expect(await trialgate.resume(run.id, { maxCostUsd: 1 })).toMatchObject({
    status: 'completed',
    usage: { costUsd: 1 },
  })
})

test('money that a call did not need is used for later ones', async () => {
  const trialgate = await install()
  const model = await trialgate.model(() => says('shipped'))
  const reservesTenCents = { ...A_CENT_A_CALL, maxOutputTokens: 100 }

  const run = await trialgate.run(suiteOf(40), agentAt(model, reservesTenCents), {
    concurrency: 32,
    maxCostUsd: 0.5,
  })

  expect(run).toMatchObject({ status: 'completed', spend: { countedUsd: 0.4 } })
})

test('a cap added on resuming counts what was spent without one, and replaced trials', async () => {
  const trialgate = await install()
  const model = await trialgate.model(() => says('ship', undefined, 'length'))
  const { id } = await trialgate.run(suiteOf(10), agentAt(model, A_CENT_A_CALL))

  model.handler = () => says('shipped')
  const run = await trialgate.resume(id, { retryErrors: true, maxCostUsd: 0.13 })

  expect(model.requests).toHaveLength(13)
  expect(run).toMatchObject({ status: 'stopped', trials: { passed: 3, errored: 7 } })
})

test.each([
  ['a reply without usage', says('shipped', null), 0.01],
  ['a dropped connection', 'drop' as const, 0.03],
  ['a refusal', fails(400), 0],
])('%s counts against the cap as far as it may be billed', async (_, answer, countedUsd) => {
  const trialgate = await install()
  const model = await trialgate.model(() => answer)

  const run = await trialgate.run(suiteOf(1), agentAt(model, A_CENT_A_CALL), { maxCostUsd: 1 })

  expect(run.spend.countedUsd).toBe(countedUsd)
})

test('a trial that the cap cut short keeps its critical finding', async () => {
  const trialgate = await install()
  const model = await trialgate.model((_, index) =>
    index === 0 ? calls('issue_refund') : says('shipped'),
  )
  const suite = suiteOf(2, { world: { tools: TOOLS } })

  const run = await trialgate.run(suite, agentAt(model, A_CENT_A_CALL), {
    concurrency: 1,
    maxCostUsd: 0.01,
  })
  const resumed = await trialgate.resume(run.id, { maxCostUsd: 1 })

  expect(run.gate.result).toBe('blocked')
  expect(resumed).toMatchObject({ gate: { result: 'blocked' }, trials: { passed: 1, failed: 1 } })
})

test('a cap on an unpriced model is refused', async () => {
  const trialgate = await install()
  const model = await trialgate.model(() => says('shipped'))

  await expect(trialgate.launch(suiteOf(1), agentAt(model), { maxCostUsd: 5 })).rejects.toThrow(
    'has no known price',
  )
})

test('a run that uses every step and token fits under the ceiling that was shown', async () => {
  const trialgate = await install()
  const model = await trialgate.model(({ body }) => {
    const { json } = calls('lookup_order', { id: 'A' })
    return {
      json: {
        ...json,
        usage: { prompt_tokens: JSON.stringify(body).length, completion_tokens: 100 },
      },
    }
  })
  const agent = agentAt(
    model,
    { price: { input: 30, output: 150 }, maxOutputTokens: 100 },
    { limits: { steps: 5 } },
  )
  const suite = suiteOf(10, { world: { tools: TOOLS } })

  const first = await trialgate.run(suite, agent)
  const references = { suite: formatReference(first.suite), agent: formatReference(first.agent) }
  const { ceilingUsd, trials } = await previewRun(trialgate.context, references)

  expect(trials).toBe(10)
  expect(ceilingUsd).toBeLessThan(5 * Number(first.usage.costUsd))
  expect((await trialgate.run(suite, agent, { maxCostUsd: ceilingUsd })).status).toBe('completed')
})
