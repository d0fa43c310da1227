import fc from 'fast-check'
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64'
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus'
import { describe, expect, test } from 'vitest'
import { BettingTest } from './betting-test'
import { type Interval, wilson } from './intervals'
import { pairedMean, shareInterval, sharePValue } from './paired-difference'
import { seededOrder } from './seeded-order'

function dice(seed: number) {
  const generator = xoroshiro128plus(seed)
  const random = () => uniformFloat64(generator)
  return { random, pass: (rate: number) => Number(random() < rate) }
}

const RATES = Array.from({ length: 99 }, (_, index) => (index + 1) / 100)
const times = <Value>(count: number, make: (index: number) => Value) =>
  Array.from({ length: count }, (_, index) => make(index))

/** The share of intervals that hold the truth, over true rates from 1% to 99%. None may lack width. */
function coverage(draw: (rate: number) => [Interval | null, truth: number]) {
  const draws = RATES.flatMap((rate) => times(25, () => draw(rate)))

  expect(draws.filter(([interval]) => !interval || interval.high <= interval.low)).toEqual([])
  return (
    draws.filter(([interval, truth]) => interval && interval.low <= truth && truth <= interval.high)
      .length / draws.length
  )
}

describe.each([10, 60, 600])('95%% intervals cover at least 93%% with %i cases', (cases) => {
  const { pass, random } = dice(cases)
  const differenceOf = (values: number[], perCluster = 1) =>
    shareInterval(
      pairedMean(
        values.map((value, index) => ({ value, cluster: Math.floor(index / perCluster) })),
      ),
    )

  test('for a rate', () => {
    expect(
      coverage((rate) => [
        wilson(times(cases, () => pass(rate)).filter(Boolean).length, cases),
        rate,
      ]),
    ).toBeGreaterThan(0.93)
  })

  test('for the difference between two independent runs', () => {
    expect(
      coverage((rate) => [
        differenceOf(times(cases, () => pass(rate * 0.9) - pass(rate))),
        -0.1 * rate,
      ]),
    ).toBeGreaterThan(0.93)
  })

  test('for a steady agent that breaks on a few of its cases', () => {
    expect(
      coverage((rate) => [differenceOf(times(cases, () => -pass(rate * 0.1))), -0.1 * rate]),
    ).toBeGreaterThan(0.93)
  })

  test('for cases that move together in clusters of five', () => {
    const clustered = (rate: number) =>
      times(cases / 5, () => (random() < 0.5 ? 0.2 : 1) * rate).flatMap((own) =>
        times(5, () => pass(own) - pass(rate)),
      )

    expect(coverage((rate) => [differenceOf(clustered(rate), 5), -0.4 * rate])).toBeGreaterThan(
      0.93,
    )
  })
})

test('the p-value is under 5% exactly when the interval leaves out zero', () => {
  const difference = fc.record({
    value: fc.constantFrom(-1, -1, -1, -0.5, 0, 0, 1),
    cluster: fc.nat(12),
  })

  fc.assert(
    fc.property(fc.array(difference, { maxLength: 40, size: 'max' }), (differences) => {
      const paired = pairedMean(differences)
      const { low, high } = shareInterval(paired)
      expect(sharePValue(paired) < 0.05).toBe(high < 0 || low > 0)
    }),
    { numRuns: 500 },
  )
})

describe('the anytime-valid test', () => {
  function play(base: number[], candidate: number[]) {
    const betting = new BettingTest(base)
    for (const share of candidate) betting.observe(share)
    return betting
  }

  test.each([
    ['a coin', () => 0.5],
    ['a good agent', () => 0.9],
    ['an agent with easy and hard cases', (index: number) => (index % 3 === 0 ? 0.15 : 0.85)],
  ])('calls two independent runs of %s worse at most 5%% of the time', (_, rateOf) => {
    const { pass } = dice(1)
    const alarms = times(1500, (seed) => {
      const order = seededOrder(400, seed)
      const run = () => order.map((index) => pass(rateOf(index)))
      return play(run(), run()).worse
    })

    expect(alarms.filter(Boolean).length / alarms.length).toBeLessThanOrEqual(0.05)
  })

  test('finds a drop of 20 points early, with an interval below zero that holds the truth', () => {
    const { pass } = dice(2)
    const stopped = times(200, () =>
      play(
        times(600, () => pass(0.8)),
        times(600, () => pass(0.6)),
      ),
    )
    const intervals = stopped.filter(({ worse }) => worse).map((betting) => betting.interval())

    expect(intervals.length).toBeGreaterThan(195)
    expect(stopped.reduce((sum, { cases }) => sum + cases, 0) / 200).toBeLessThan(80)
    expect(intervals.filter(({ high }) => high >= 0)).toEqual([])
    expect(intervals.filter(({ low, high }) => low <= -0.2 && -0.2 <= high).length).toBeGreaterThan(
      180,
    )
  })

  test('says nothing, with an interval across zero, of identical or unscored results', () => {
    const same = times(200, (index) => index % 2)
    const unscored = new BettingTest(times(50, () => 1))
    times(50, () => unscored.observe(null))

    for (const betting of [play(same, same), unscored]) {
      const { low, high } = betting.interval()
      expect([betting.worse, low < 0, high > 0]).toEqual([false, true, true])
    }
  })
})

test('a seeded order holds every case once, and repeats for its seed', () => {
  fc.assert(
    fc.property(fc.nat(50), fc.nat(), (count, seed) => {
      expect(seededOrder(count, seed).toSorted((left, right) => left - right)).toEqual(
        times(count, (index) => index),
      )
      expect(seededOrder(count, seed)).toEqual(seededOrder(count, seed))
    }),
  )
  expect(seededOrder(50, 1)).not.toEqual(seededOrder(50, 2))
})
