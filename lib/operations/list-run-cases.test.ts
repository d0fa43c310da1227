import { expect, test } from 'vitest'
import { fails, promptOf, says } from '@/test/support/chat'
import { agentAt, suiteOf } from '@/test/support/definitions'
import { install } from '@/test/support/installation'
import { listRunCases } from './list-run-cases'

test('the grid is filtered, searched and paged on the server', async () => {
  const trialgate = await install()
  const model = await trialgate.model((request) => {
    const number = Number(promptOf(request).split(' ')[1])
    return number === 7 ? fails(400) : says(number % 2 === 0 ? 'lost' : 'shipped')
  })
  const extra = ['100% Ünï_code', '1000 unixcode'].map((id) => ({
    id,
    prompt: 'question 1',
    expect: { includes: 'shipped' },
  }))
  const { id: runId } = await trialgate.run(
    suiteOf(0, { cases: [...suiteOf(120).cases, ...extra], repeats: 2 }),
    agentAt(model),
  )

  const ids = async (filter: object) =>
    (await listRunCases(trialgate.context, { runId, ...filter })).cases.map(({ id }) => id)

  expect(await listRunCases(trialgate.context, { runId, page: 2 })).toMatchObject({
    total: 122,
    cases: { length: 50, 0: { id: 'c50' } },
  })
  expect(await ids({ outcome: 'errored' })).toEqual(['c7'])
  expect(await ids({ dimension: 'factuality', page: 2 })).toEqual(
    Array.from({ length: 10 }, (_, index) => `c${100 + 2 * index}`),
  )
  expect(await ids({ dimension: 'tools' })).toEqual([])
  expect(await ids({ outcome: 'passed', search: 'C11' })).toEqual([
    'c11',
    'c111',
    'c113',
    'c115',
    'c117',
    'c119',
  ])
  for (const search of ['0%', '_code', 'üNÏ'])
    expect(await ids({ search })).toEqual(['100% Ünï_code'])
  expect(await ids({ search: '\\' })).toEqual([])
})
