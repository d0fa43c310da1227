import { counted, formatPoints, signed } from '@/lib/common/format'
import type { Change, Comparison, Verdict } from '@/lib/stats/compare'
import type { Interval } from '@/lib/stats/intervals'

export const VERDICT_LABELS: Record<Verdict, string> = {
  better: 'Better',
  no_worse: 'No worse',
  worse: 'Worse',
  inconclusive: 'Inconclusive',
}

const bare = (share: number): string => String(Number((share * 100).toFixed(1)))

/** "−12 points (−20.5 to −3.4)". */
export function describeDifference({ value, low, high }: Interval): string {
  return `${signed(value, formatPoints)} (${signed(low, bare)} to ${signed(high, bare)})`
}

/** The change in a quantity such as cost, with its interval when it has one. */
export function describeChange(
  { base, candidate, difference }: Change,
  format: (size: number) => string,
): string {
  const change = signed(candidate - base, format)
  return difference
    ? `${change} (${signed(difference.low, format)} to ${signed(difference.high, format)})`
    : change
}

type Figures = Pick<Comparison, 'verdict' | 'difference' | 'cases' | 'unpaired' | 'margin'>

function explain({ verdict, unpaired, margin }: Figures): string {
  if (verdict === 'no_worse') return ` Any drop is under the margin of ${formatPoints(margin)}.`
  if (verdict !== 'inconclusive') return ''

  return unpaired > 0
    ? ` ${counted(unpaired, 'case')} could not be paired, and may hide a drop.`
    : ` A drop of ${formatPoints(margin)} cannot be ruled out.`
}

export function comparisonSentence(figures: Figures): string {
  const { verdict, difference, cases } = figures
  if (cases === 0) return `${VERDICT_LABELS[verdict]}: no case was scored in both runs.`

  return `${VERDICT_LABELS[verdict]}: ${describeDifference(difference)} over ${counted(cases, 'paired case')}.${explain(figures)}`
}
