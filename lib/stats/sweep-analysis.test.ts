import fc from 'fast-check'
import { expect, test } from 'vitest'
import { bandOf, compositeOf, partsOf } from './composite'
import { analyseSweep, type SweepEntry } from './sweep-analysis'

type Values = (number | null)[]

const LOW = [0.5, 0.6, 0.4, 0.7, 0.55, 0.45]
const HIGH = [0.62, 0.68, 0.55, 0.79, 0.6, 0.6]
const CLUSTERS = LOW.map(() => null)

/** A null in `agreement` is a case that errored. */
function row(
  composition: string[],
  agreement: Values,
  cost = 1,
  more: Record<string, Values> = {},
): SweepEntry {
  const done = agreement.map((value) => Number(value !== null))
  const latencyMs = agreement.map((value) => (value === null ? null : 100))
  const results = {
    repeats: 1,
    recorded: done,
    passed: done,
    failed: done.map(() => 0),
    costUsd: latencyMs,
    latencyMs,
    dimensions: {},
    metrics: { agreement, ...more },
  }
  return { composition, model: null, baseline: false, cost, results }
}

test("a role's effect is SciPy's paired t test", () => {
  const { effects } = analyseSweep([row([], LOW), row(['analyst'], HIGH, 1.41)], CLUSTERS)

  expect(effects).toMatchObject([
    {
      role: 'analyst',
      difference: { value: expect.closeTo(0.106667, 5), low: expect.closeTo(0.064341, 5) },
      pValue: expect.closeTo(0.001306433, 7),
      shown: true,
      costChange: expect.closeTo(0.41, 9),
    },
  ])
})

test('rows are marked against the best, and those that nothing beats on both counts form the front', () => {
  const nearly = [0.64, 0.65, 0.57, 0.76, 0.61, 0.59]
  const { standings } = analyseSweep(
    [row([], LOW), row(['a'], HIGH, 2), row(['b'], nearly, 3)],
    CLUSTERS,
  )

  expect(standings.map(({ rank, pareto }) => [rank, pareto])).toEqual([
    ['behind', true],
    ['best', true],
    ['tied', false],
  ])
})

test('a metric that one row lacks ranks nobody', () => {
  const coordination = LOW.map(() => 1)
  const { rankedOn, standings } = analyseSweep(
    [row([], HIGH), row(['a'], LOW, 1, { coordination })],
    CLUSTERS,
  )

  expect(rankedOn).toEqual(['taskSuccess'])
  expect(standings[0]?.rank).toBe('best')
})

test('a row that errored on all but an easy case is not the best, and one with no results changes nothing', () => {
  const lost = LOW.map(() => null)
  const { rankedOn, standings } = analyseSweep(
    [row([], LOW), row(['a'], [1, ...lost.slice(1)], 0.1), row(['b'], lost)],
    CLUSTERS,
  )

  expect(rankedOn).toEqual(['taskSuccess'])
  expect(standings.map(({ rank, pareto }) => [rank, pareto])).toEqual([
    ['best', true],
    [null, false],
    [null, false],
  ])
  expect(standings[0]?.composite?.mean).toBeCloseTo(0.5333, 4)
})

test('the same small gain on a few cases is no proof', () => {
  const { standings, effects } = analyseSweep(
    [
      row([], LOW),
      row(
        ['a'],
        LOW.map((value) => value + 0.01),
      ),
    ],
    CLUSTERS,
  )

  expect(standings[0]?.rank).toBe('tied')
  expect(effects[0]?.shown).toBe(false)
})

test('missing parts shed their weight', () => {
  const metrics: Record<string, number> = { accuracy: 1, agreement: 0.5, toolSuccess: 0.25 }
  const parts = partsOf({
    metric: (name) => metrics[name] ?? null,
    latencyMs: 500,
    budgetMs: 1000,
    passShare: 1,
  })

  expect(compositeOf(parts)).toBe(0.5)
  expect(compositeOf(parts, { time: 0, taskSuccess: 3, planning: 9 })).toBe(0.625)
  expect(compositeOf({ ...parts, taskSuccess: null })).toBeNull()
  expect([0.8, 0.79, 0.6, 0.4, 0.39].map(bandOf)).toEqual([
    'accept',
    'weak accept',
    'weak accept',
    'weak reject',
    'reject',
  ])
})

test('the order of the rows changes no composite, and exactly one row is best', () => {
  const values = fc.array(fc.double({ min: 0, max: 1, noNaN: true }), {
    minLength: 6,
    maxLength: 6,
  })

  fc.assert(
    fc.property(fc.array(values, { minLength: 1, maxLength: 5 }), (lists) => {
      const rows = lists.map((list, index) => row([`role${index}`], list))
      const { standings } = analyseSweep(rows, CLUSTERS)
      const reversed = analyseSweep(rows.toReversed(), CLUSTERS).standings.toReversed()

      expect(reversed.map(({ composite }) => composite)).toEqual(
        standings.map(({ composite }) => composite),
      )
      expect(standings.filter(({ rank }) => rank === 'best')).toHaveLength(1)
    }),
    { seed: 6, numRuns: 40 },
  )
})
