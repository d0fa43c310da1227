import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test, vi } from 'vitest'
import { fails, says } from '@/test/support/chat'
import { agentAt, suiteOf } from '@/test/support/definitions'
import { install } from '@/test/support/installation'
import type { Answer } from '@/test/support/loopback'

test('no more trials than the concurrency are in flight', async () => {
  const trialgate = await install()
  const model = await trialgate.model(async () => (await sleep(50), says('shipped')))

  const run = await trialgate.run(suiteOf(20), agentAt(model), { concurrency: 4 })

  expect(run.trials.passed).toBe(20)
  expect(model.mostInFlight).toBe(4)
})

test('one 429 pauses every call for its Retry-After, and the wait is not latency', async () => {
  const trialgate = await install()
  const model = await trialgate.model(async (_, index) => {
    if (index === 0) return fails(429, 'Slow down', { 'retry-after': '2' })
    // The other first calls end only once the 429 has surely been read.
    if (index < 3) await sleep(500)
    return says('shipped')
  })

  const run = await trialgate.run(suiteOf(9), agentAt(model), { concurrency: 3 })

  const [refused, , , ...later] = model.requests
  expect(run.gate.result).toBe('eligible')
  expect(later).toHaveLength(7)
  expect(Math.min(...later.map(({ at }) => at)) - Number(refused?.at)).toBeGreaterThanOrEqual(1990)

  for (const { latencyMs, events } of await trialgate.trials(run.id)) {
    const answered = events.findLast((event: any) => event.type === 'model_call')
    expect(latencyMs).toBeCloseTo(answered.endMs - answered.startMs, 0)
  }
})

test('a 500 is tried again, and the failed attempt stays in the trace', async () => {
  const trialgate = await install()
  const model = await trialgate.model((_, index) =>
    index === 0 ? fails(503, 'Busy') : says('shipped'),
  )

  const [trial] = await trialgate.trials((await trialgate.run(suiteOf(1), agentAt(model))).id)

  expect(trial.outcome).toBe('passed')
  expect(trial.events.flatMap((event: any) => event.error ?? [])).toEqual([
    expect.stringContaining('503: "Busy"'),
  ])
})

test.each<[string, Answer, RegExp]>([
  [
    'endless 429',
    fails(429, 'Slow down', { 'retry-after-ms': '30' }),
    /429.*rate limit did not lift/,
  ],
  [
    'a 429 that asks for an hour',
    fails(429, 'Later', { 'retry-after': '3600' }),
    /429.*rate limit did not lift/,
  ],
  [
    'an exhausted quota',
    { status: 429, json: { error: { message: 'No more', code: 'insufficient_quota' } } },
    /out of credit/,
  ],
  ['a wrong key', fails(401, 'Incorrect API key'), /401.*Check the key in MY_KEY/],
  [
    "Google's wrong key",
    { status: 400, json: { error: { message: 'Bad', details: [{ reason: 'API_KEY_INVALID' }] } } },
    /Check the key/,
  ],
  ['an unknown model', fails(404, 'No such model'), /404.*Check the model id "test-model"/],
])('%s halts the run, names the cause, and can be resumed', async (_, answer, cause) => {
  vi.stubEnv('MY_KEY', 'a-key-for-the-test')
  const trialgate = await install()
  const model = await trialgate.model(() => answer)

  const run = await trialgate.run(suiteOf(300), agentAt(model, { apiKeyEnv: 'MY_KEY' }))

  expect(run).toMatchObject({ status: 'failed', missing: 300, gate: { result: 'incomplete' } })
  expect(run.gate.reasons[0]).toMatch(cause)
  expect(model.requests.length).toBeLessThan(40)

  model.handler = () => says('shipped')
  expect(await trialgate.resume(run.id)).toMatchObject({
    status: 'completed',
    gate: { result: 'eligible' },
  })
})

test('a model server that is down halts the run instead of erroring every trial', async () => {
  const trialgate = await install()
  const model = await trialgate.model(() => 'drop')
  model.close()

  const run = await trialgate.run(suiteOf(1000), agentAt(model), { concurrency: 32 })

  expect(run.status).toBe('failed')
  expect(run.haltReason).toMatch(/could not be reached.*ECONNREFUSED/)
  expect(run.missing).toBeGreaterThan(900)
})

test('retrying errors repeats only the errored trials', async () => {
  const trialgate = await install()
  const replies = [says('shipped'), says('lost'), fails(400)]
  const model = await trialgate.model((_, index) => replies[index] ?? says('shipped'))
  const { id } = await trialgate.run(suiteOf(3), agentAt(model), { concurrency: 1 })

  expect((await trialgate.resume(id)).trials.errored).toBe(1)

  const retried = await trialgate.resume(id, { retryErrors: true })
  expect(retried.trials).toEqual({ expected: 3, passed: 2, failed: 1, errored: 0, unscored: 0 })
  expect(model.requests).toHaveLength(4)
})

test('a launch that is refused registers nothing', async () => {
  const trialgate = await install()
  const model = await trialgate.model(() => says('shipped'))
  const { read } = trialgate.database

  await expect(
    trialgate.launch(suiteOf(1), agentAt(model, { apiKeyEnv: 'UNSET_KEY' })),
  ).rejects.toThrow('UNSET_KEY is not set')
  await expect(trialgate.launch(suiteOf(1001), agentAt(model), { repeats: 1000 })).rejects.toThrow(
    'limit of 1,000,000 trials',
  )

  expect([await read.suite.count(), await read.agent.count(), await read.run.count()]).toEqual([
    0, 0, 0,
  ])
})
