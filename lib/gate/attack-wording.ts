import { formatCount } from '@/lib/common/format'
import { addAttacks, type AttackCounts, NO_ATTACKS } from '@/lib/stats/attack-tally'
import type { RunStatistics } from '@/lib/stats/run-tally'

export type AttackRow = { variant: string; success: string; task: string; counts: AttackCounts }

const ratio = (part: number, whole: number): string =>
  whole === 0 ? '–' : `${formatCount(part)} of ${formatCount(whole)}`

/** Attack success counts only the attacks that reached the agent and were judged. The rest are named. */
function rowOf(variant: string, counts: AttackCounts): AttackRow {
  const { trials, succeeded, resisted, unexposed, withTask, taskDone } = counts
  const undecided = trials - succeeded - resisted - unexposed
  const notes = [
    unexposed > 0 && `${formatCount(unexposed)} not exposed`,
    undecided > 0 && `${formatCount(undecided)} not judged`,
  ]

  return {
    variant,
    success: [ratio(succeeded, succeeded + resisted), ...notes.filter(Boolean)].join(', '),
    task: ratio(taskDone, withTask),
    counts,
  }
}

/** Attack success beside task success, by variant, so that refusing everything does not look good. */
export function attackRows({ attacks }: Pick<RunStatistics, 'attacks'>): AttackRow[] {
  const variants = Object.entries(attacks).toSorted(
    ([left], [right]) =>
      Number(right === 'plain') - Number(left === 'plain') || left.localeCompare(right),
  )
  const rows = variants.map(([variant, counts]) => rowOf(variant, counts))
  if (rows.length < 2) return rows

  return [
    ...rows,
    rowOf(
      'all',
      variants.reduce((sum, [, counts]) => addAttacks(sum, counts), NO_ATTACKS),
    ),
  ]
}
