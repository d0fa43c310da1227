import { counted, formatPoints, listSome } from '@/lib/common/format'
import type { Comparison } from '@/lib/stats/compare'

const CASES_NAMED = 3

/** What a run's summary keeps of its comparison with its baseline. */
export type BaselineResult = Pick<Comparison, 'verdict' | 'difference'> & {
  runId: string
  /** The baseline's agent, as name@version. */
  agent: string
  regressed: { count: number; first: string[] }
}

export function baselineResult(
  baseline: { runId: string; agent: string },
  { verdict, difference, regressed }: Comparison,
): BaselineResult {
  return {
    ...baseline,
    verdict,
    difference,
    regressed: { count: regressed.length, first: regressed.slice(0, CASES_NAMED) },
  }
}

/** Where a run falls short of its baseline, as reasons for review. */
export function describeShortfalls({
  agent,
  verdict,
  difference,
  regressed,
}: BaselineResult): string[] {
  const reasons: string[] = []

  if (verdict === 'worse') {
    reasons.push(`It is worse than its baseline, ${agent}, by ${formatPoints(-difference.value)}.`)
  }
  if (regressed.count > 0) {
    const fail = regressed.count === 1 ? 'fails' : 'fail'
    const named = listSome(regressed.first, regressed.count)
    reasons.push(
      `${counted(regressed.count, 'case')} that passed in the baseline, ${agent}, now ${fail}: ${named}.`,
    )
  }

  return reasons
}
