import tCdf from '@stdlib/stats-base-dists-t-cdf'
import type { CaseResults } from './case-results'
import type { Part } from './composite'
import { holm } from './holm'
import type { Interval } from './intervals'
import { type MeanEstimate, Moments } from './moments'
import {
  type Difference,
  meanInterval,
  type PairedMean,
  pairedMean,
  shareInterval,
  sharePValue,
} from './paired-difference'
import { type ByCase, hasValues, type Scale, scoreRows } from './sweep-scores'

export type SweepEntry = {
  composition: readonly string[]
  model: string | null
  baseline: boolean
  /** Null while its run is in progress. */
  results: CaseResults | null
  /** What a trial costs on average, in any unit that the rows share. Null when it is unknown. */
  cost: number | null
}

export type Standing = {
  composite: MeanEstimate | null
  /** Null for a row that lacks results which the ranked rows have. */
  rank: 'best' | 'tied' | 'behind' | null
  /** Against the best row, paired by case, with Holm's correction over the rows. */
  versusBest: (Interval & { pValue: number }) | null
  /** No ranked row is both cheaper and better. */
  pareto: boolean
}

export type RoleEffect = {
  role: string
  /** The composite with the role minus without it, all else equal. */
  difference: Interval
  /** With Holm's correction over the roles. */
  pValue: number
  /** Whether chance is ruled out. */
  shown: boolean
  cases: number
  /** Positions of the rows that were paired: without the role, and with it. */
  pairs: [number, number][]
  /** As a share of the cost without the role. Null when that is unknown or nothing. */
  costChange: number | null
}

export type SweepAnalysis = {
  /** The parts that every row with results has, which alone make up the composite. */
  rankedOn: Part[]
  standings: Standing[]
  effects: RoleEffect[]
}

const ALPHA = 0.05
/** A spread this small is rounding error. */
const NO_SPREAD = 1e-12

function estimateOf(values: ByCase): MeanEstimate | null {
  const moments = new Moments()
  for (const value of values) if (value !== null) moments.update(value, 1)
  return moments.estimate()
}

/** When every case differs alike there is no spread to go by, so the rule for pass shares stands in. */
function test(differences: Difference[]): { interval: Interval; pValue: number } {
  const found = pairedMean(differences)
  const flat = found.standardError !== null && found.standardError < NO_SPREAD
  const paired: PairedMean = flat ? { ...found, standardError: 0 } : found
  const { mean, standardError, clusters } = paired

  return {
    interval: meanInterval(paired) ?? shareInterval(paired),
    pValue: standardError
      ? 2 * tCdf(-Math.abs(mean) / standardError, clusters - 1)
      : sharePValue(paired),
  }
}

/** For each case, the mean of `after` minus `before` over the pairs that have both. */
function differencesOf(
  pairs: readonly (readonly [before: ByCase, after: ByCase])[],
  clusters: readonly (string | null)[],
): Difference[] {
  return clusters.flatMap((cluster, position) => {
    const changes = pairs.flatMap(([before, after]) => {
      const [from = null, to = null] = [before[position], after[position]]
      return from === null || to === null ? [] : to - from
    })
    if (changes.length === 0) return []

    const value = changes.reduce((sum, change) => sum + change, 0) / changes.length
    return { value, cluster: cluster ?? position }
  })
}

function standingsOf(
  scores: readonly ByCase[],
  costs: readonly (number | null)[],
  clusters: readonly (string | null)[],
): Standing[] {
  const rows = scores.map((values, index) => ({
    values,
    composite: estimateOf(values),
    cost: costs[index] ?? null,
  }))
  type Row = (typeof rows)[number]
  const meanOf = (row: Row): number => row.composite?.mean ?? 0

  // A row that lost cases to errors or to the cap may have lost just the hard ones.
  const mostCases = Math.max(1, ...rows.map(({ composite }) => composite?.n ?? 0))
  const [best] = rows
    .filter(({ composite }) => composite?.n === mostCases)
    .toSorted((left, right) => meanOf(right) - meanOf(left))
  const others = rows.filter((row) => row !== best && row.composite !== null)
  const tests = others.map((row) =>
    test(differencesOf([[best?.values ?? [], row.values]], clusters)),
  )
  const adjusted = holm(tests.map(({ pValue }) => pValue))

  const priced = rows.filter(({ composite, cost }) => composite?.n === mostCases && cost !== null)
  const beats = (one: Row, other: Row): boolean => {
    const saving = (other.cost ?? 0) - (one.cost ?? 0)
    const gain = meanOf(one) - meanOf(other)
    return saving >= 0 && gain >= 0 && saving + gain > 0
  }

  return rows.map((row) => {
    const place = others.indexOf(row)
    const [interval, pValue = 1] = [tests[place]?.interval, adjusted[place]]
    const behind = interval && pValue < ALPHA && interval.value < 0
    const tied = row.composite?.n === mostCases ? 'tied' : null

    return {
      composite: row.composite,
      rank: row === best ? 'best' : behind ? 'behind' : tied,
      versusBest: interval ? { ...interval, pValue } : null,
      pareto: priced.includes(row) && !priced.some((other) => beats(other, row)),
    }
  })
}

function effectsOf(
  entries: readonly SweepEntry[],
  scores: readonly ByCase[],
  clusters: readonly (string | null)[],
): RoleEffect[] {
  const keyOf = (model: string | null, roles: readonly string[]): string =>
    JSON.stringify([model, roles.toSorted()])
  const rows = [...entries.entries()].filter(
    ([index, { baseline }]) => !baseline && hasValues(scores[index]),
  )
  const places = new Map(rows.map(([index, row]) => [keyOf(row.model, row.composition), index]))
  const roles = new Set(rows.flatMap(([, { composition }]) => composition))

  const effects = [...roles].flatMap((role) => {
    const pairs = rows.flatMap(([index, { model, composition }]): [number, number][] => {
      const rest = composition.filter((other) => other !== role)
      const without = places.get(keyOf(model, rest))
      return without === undefined || without === index ? [] : [[without, index]]
    })
    const differences = differencesOf(
      pairs.map(([without, added]) => [scores[without] ?? [], scores[added] ?? []]),
      clusters,
    )
    if (differences.length === 0) return []

    const [before = 0, after = 0] = ([0, 1] as const).map((side) =>
      pairs.reduce((sum, pair) => sum + (entries[pair[side]]?.cost ?? Number.NaN), 0),
    )
    const { interval: difference, pValue } = test(differences)
    const costChange = before > 0 && after >= 0 ? after / before - 1 : null
    return { role, difference, pValue, cases: differences.length, pairs, costChange }
  })

  const adjusted = holm(effects.map(({ pValue }) => pValue))
  return effects.map((effect, index) => {
    const pValue = adjusted[index] ?? 1
    return { ...effect, pValue, shown: pValue < ALPHA }
  })
}

/** Ranks a sweep's rows, and finds what each role adds. `clusters` has an entry for every case. */
export function analyseSweep(
  entries: readonly SweepEntry[],
  clusters: readonly (string | null)[],
  scale: Scale = {},
): SweepAnalysis {
  const { rankedOn, scores } = scoreRows(
    entries.map(({ results }) => results),
    scale,
  )
  const costs = entries.map(({ cost }) => cost)

  return {
    rankedOn,
    standings: standingsOf(scores, costs, clusters),
    effects: effectsOf(entries, scores, clusters),
  }
}
