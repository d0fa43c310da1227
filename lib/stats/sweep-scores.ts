import { COMPOSITE_PARTS } from '@/lib/suites/metric-names'
import type { CaseResults } from './case-results'
import {
  compositeOf,
  type Part,
  PART_METRICS,
  type Parts,
  partsOf,
  type Weights,
} from './composite'

export type ByCase = readonly (number | null)[]

/** The composite's weights, and the suite's time budget for a trial. */
export type Scale = { weights?: Weights; budgetMs?: number }

export const hasValues = (values: ByCase | undefined): boolean =>
  values?.some((value) => value !== null) ?? false

/** Each row's composite by case, made only of the metrics that every row with an answer has. */
export function scoreRows(
  rows: readonly (CaseResults | null)[],
  { weights = {}, budgetMs }: Scale,
): { rankedOn: Part[]; scores: ByCase[] } {
  const answered = rows.flatMap((results) =>
    results && hasValues(results.latencyMs) ? results : [],
  )
  const having = (name: string): number =>
    answered.filter(({ metrics }) => hasValues(metrics?.[name])).length
  const shared = new Set(
    Object.values(PART_METRICS)
      .flat()
      .filter((name) => having(name) === answered.length),
  )
  const taskIsAlike = PART_METRICS.taskSuccess.every((name) => shared.has(name) || !having(name))

  const partsAt = (results: CaseResults, position: number): Parts => {
    const stored = (name: string): number | null => results.metrics?.[name]?.[position] ?? null
    const [passed = 0, failed = 0] = [results.passed[position], results.failed[position]]
    const parts = partsOf({
      metric: (name) => (shared.has(name) ? stored(name) : null),
      latencyMs: results.latencyMs[position] ?? null,
      budgetMs,
      passShare: passed + failed > 0 ? passed / (passed + failed) : null,
    })
    return {
      ...parts,
      taskSuccess: (taskIsAlike ? stored('taskSuccess') : null) ?? parts.taskSuccess,
    }
  }

  const parts = rows.map(
    (results) => results?.recorded.map((_, position) => partsAt(results, position)) ?? [],
  )
  return {
    rankedOn: COMPOSITE_PARTS.filter(
      (part) => weights[part] !== 0 && parts.some((row) => row.some((some) => some[part] !== null)),
    ),
    scores: parts.map((row) => row.map((some) => compositeOf(some, weights))),
  }
}
