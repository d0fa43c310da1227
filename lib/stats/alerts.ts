/** When a series of comparable runs of one agent deserves attention. Runs come oldest first. */

const ALERTING_DROP = 0.05

export const RECENT_RUNS = 3

function median(values: readonly number[]): number {
  const sorted = values.toSorted((left, right) => left - right)
  const middle = (sorted.length - 1) / 2
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2
}

/** The latest pass rate, if it lies over 5 points below the median of the earlier ones. */
export function rateDrop(passRates: readonly number[]): { latest: number; median: number } | null {
  const latest = passRates.at(-1)
  if (latest === undefined || passRates.length < 2) return null

  const usual = median(passRates.slice(0, -1))
  // In floating point, 0.9 - 0.85 is a little over 0.05.
  return usual - latest > ALERTING_DROP + 1e-9 ? { latest, median: usual } : null
}

/** The cases that failed in two of the last three runs, given each run's failing cases. */
export function recurringFailures(failingByRun: readonly (readonly number[])[]): number[] {
  const seen = new Set<number>()
  const recurring = new Set<number>()

  for (const position of failingByRun.slice(-RECENT_RUNS).flat()) {
    if (seen.has(position)) recurring.add(position)
    seen.add(position)
  }

  return [...recurring].toSorted((left, right) => left - right)
}
