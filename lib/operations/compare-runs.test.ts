import { expect, test } from 'vitest'
import { suiteOf } from '@/test/support/definitions'
import { firstOf, versions } from '@/test/support/versions'
import { compareRuns } from './compare-runs'
import { compareTraces } from './compare-traces'
import { listComparedCases } from './list-compared-cases'

test('each verdict, and none of the good ones with a case unpaired', async () => {
  const { context, runVersion } = await versions(100)
  const [perfect, again, weak, nearly, gappy] = [
    await runVersion(),
    await runVersion(),
    await runVersion({ failing: firstOf(20) }),
    await runVersion({ failing: firstOf(3) }),
    await runVersion({ erroring: firstOf(1) }),
  ]
  const compare = (base: { id: string }, candidate: { id: string }, margin?: number) =>
    compareRuns(context, { baseId: base.id, candidateId: candidate.id, margin })

  expect(await compare(perfect, weak)).toMatchObject({
    verdict: 'worse',
    cases: 100,
    difference: {
      value: expect.closeTo(-0.2),
      low: expect.closeTo(-0.2798, 3),
      high: expect.closeTo(-0.1202, 3),
    },
    regressed: suiteOf(20).cases.map(({ id }) => id),
    fixed: [],
    dimensions: { factuality: { base: 1, candidate: expect.closeTo(0.8), changed: true } },
    costUsd: { base: expect.closeTo(0.01), candidate: expect.closeTo(0.01) },
  })
  expect(await compare(weak, perfect)).toMatchObject({ verdict: 'better', fixed: { length: 20 } })
  expect((await compare(perfect, again)).verdict).toBe('no_worse')
  expect((await compare(perfect, nearly)).verdict).toBe('inconclusive')
  expect((await compare(perfect, nearly, 0.1)).verdict).toBe('no_worse')

  expect(await compare(weak, gappy)).toMatchObject({
    verdict: 'inconclusive',
    cases: 99,
    unpaired: 1,
  })
  expect((await compare(perfect, gappy)).verdict).toBe('inconclusive')
  expect((await compare(gappy, weak)).verdict).toBe('worse')
})

test('failures within one cluster count as one piece of evidence', async () => {
  const cases = suiteOf(100).cases.map((testCase, index) => ({
    ...testCase,
    cluster: `group ${Math.floor(index / 20)}`,
  }))
  const { context, runVersion } = await versions(100, { cases })
  const [base, candidate] = [await runVersion(), await runVersion({ failing: firstOf(20) })]

  expect((await compareRuns(context, { baseId: base.id, candidateId: candidate.id })).verdict).toBe(
    'inconclusive',
  )
})

test('repeats are averaged first, and the traces shown are a pair that differs', async () => {
  const { context, runVersion, database } = await versions(4)
  let calls = 0
  const base = await runVersion()
  const candidate = await runVersion(
    { failing: (index) => index === 2 && ++calls === 3 },
    { repeats: 4, concurrency: 1 },
  )
  const pair = { baseId: base.id, candidateId: candidate.id }

  const {
    steps,
    parting,
    candidate: shown,
  } = await compareTraces(context, { ...pair, caseId: 'c2' })
  expect([shown.repeat, steps[parting]]).toMatchObject([
    3,
    { base: { text: 'shipped' }, candidate: { text: 'lost' } },
  ])

  // Comparing needs no trace.
  await database.write('test', ({ trace }) => trace.deleteMany())
  expect(await compareRuns(context, pair)).toMatchObject({
    cases: 4,
    difference: { value: -1 / 16 },
    regressed: ['c2'],
    flaky: ['c2'],
  })
  expect((await listComparedCases(context, pair)).cases.map(({ id }) => id)).toEqual([
    'c2',
    'c0',
    'c1',
    'c3',
  ])
  expect((await listComparedCases(context, { ...pair, group: 'fixed' })).total).toBe(0)
})

test('runs that differ in suite or scorers are refused, with the rescoring that mends it', async () => {
  const trialgate = await versions(3)
  const [base, candidate] = [await trialgate.runVersion(), await trialgate.runVersion()]
  const compare = () =>
    compareRuns(trialgate.context, { baseId: base.id, candidateId: candidate.id })

  await trialgate.rescore(candidate.id, { ...trialgate.suite, version: '2', gate: { passRate: 1 } })
  await expect(compare()).rejects.toThrow(`trialgate rescore ${base.id} --suite orders@2`)
  await expect(trialgate.runVersion({}, { against: candidate.id })).rejects.toThrow(
    'cannot be compared',
  )

  const { code } = await trialgate.cli('rescore', base.id, '--suite', 'orders@2')
  expect([code, (await trialgate.json('compare', base.id, candidate.id)).cases]).toEqual([0, 3])

  await trialgate.database.write('test', ({ run }) =>
    run.update({ where: { id: base.id }, data: { scoringId: 'older' } }),
  )
  await expect(compare()).rejects.toThrow('other versions of the scorers')
  await trialgate.database.write('test', ({ run }) =>
    run.update({ where: { id: base.id }, data: { worldVersion: 'older' } }),
  )
  await expect(compare()).rejects.toThrow('another world')
})
