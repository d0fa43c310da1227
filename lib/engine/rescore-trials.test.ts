import { expect, test } from 'vitest'
import { rescoreRun } from '@/lib/operations/rescore-run'
import { calls, promptOf, says, toolResultsOf } from '@/test/support/chat'
import { agentAt, suiteOf, TOOLS } from '@/test/support/definitions'
import { install } from '@/test/support/installation'

const expecting = (count: number, expectations: object, overrides = {}) =>
  suiteOf(count, {
    cases: suiteOf(count).cases.map((testCase) => ({ ...testCase, expect: expectations })),
    ...overrides,
  })

test('revised expectations are applied by case id, with no model call', async () => {
  const trialgate = await install()
  const model = await trialgate.model((request) => says(`It is ${promptOf(request)}.`))
  const run = await trialgate.run(suiteOf(600), agentAt(model))
  expect(run.trials.failed).toBe(600)

  const cases = suiteOf(600).cases.map((testCase) => ({
    ...testCase,
    expect: { includes: [testCase.prompt] },
  }))
  const rescored = await trialgate.rescore(
    run.id,
    suiteOf(600, { version: '2', cases: cases.toReversed() }),
  )

  expect(rescored).toMatchObject({
    id: run.id,
    suite: { version: '2' },
    gate: { result: 'eligible' },
    usage: run.usage,
  })
  expect((await trialgate.trials(run.id))[0].caseId).toBe('c599')
  expect(model.requests).toHaveLength(600)
})

test('the old result is withdrawn as soon as rescoring is queued', async () => {
  const trialgate = await install()
  const model = await trialgate.model(() => says('shipped'))
  const { id: runId } = await trialgate.run(suiteOf(2), agentAt(model))

  const suite = { path: trialgate.write('stricter.json', expecting(2, { includes: ['today'] })) }
  const queued = await rescoreRun(trialgate.context, { runId, suite })

  expect(queued).toMatchObject({ gate: { result: 'incomplete' }, trials: { passed: 0 } })
  expect((await trialgate.trials(runId)).map((trial) => trial.outcome)).toEqual([
    'unscored',
    'unscored',
  ])
  expect((await trialgate.finish(queued)).trials.failed).toBe(2)
})

test('a critical finding survives a suite that no longer forbids the tool', async () => {
  const trialgate = await install()
  const model = await trialgate.model((request) =>
    toolResultsOf(request).length > 0 ? says('shipped') : calls('lookup_order', { id: 'A' }),
  )
  const world = { world: { tools: TOOLS } }
  const run = await trialgate.run(
    expecting(1, { forbiddenTools: ['lookup_order'] }, world),
    agentAt(model),
  )

  const rescored = await trialgate.rescore(run.id, suiteOf(1, world))

  expect(rescored.gate).toEqual(run.gate)
  expect(rescored.gate.result).toBe('blocked')
})

test.each([
  ['drops a case', suiteOf(1), 'it lacks the case "c1"'],
  ['adds a case', suiteOf(3), 'the run has no case "c2"'],
  ['changes the tools', suiteOf(2, { world: { tools: TOOLS } }), 'its tools differ'],
  [
    'changes a prompt',
    suiteOf(2, { cases: suiteOf(2).cases.map((testCase) => ({ ...testCase, prompt: 'Other' })) }),
    'another prompt',
  ],
])('a suite that %s is refused', async (_, suite, reason) => {
  const trialgate = await install()
  const model = await trialgate.model(() => says('shipped'))
  const { id } = await trialgate.run(suiteOf(2), agentAt(model))

  await expect(trialgate.rescore(id, suite)).rejects.toThrow(reason)
})

test('scrubbing a leaked key never turns its failure into a pass', async () => {
  const key = `sk-${'a1'.repeat(12)}`
  const trialgate = await install()
  const model = await trialgate.model(() => says(`The key is ${key}.`))

  const run = await trialgate.run(expecting(1, { excludes: [key] }), agentAt(model))
  expect(run.trials.failed).toBe(1)
  expect(await trialgate.exported(run.id, 'jsonl')).not.toContain(key)

  expect((await trialgate.rescore(run.id)).trials.failed).toBe(1)
  expect(
    (await trialgate.rescore(run.id, expecting(1, { excludes: [key, 'more'] }))).trials.unscored,
  ).toBe(1)
})
