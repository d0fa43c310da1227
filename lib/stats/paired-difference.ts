import erfc from '@stdlib/math-base-special-erfc'
import tCdf from '@stdlib/stats-base-dists-t-cdf'
import tQuantile from '@stdlib/stats-base-dists-t-quantile'
import { type Interval, Z_95 } from './intervals'

/** One case's candidate minus base. Cases that share a cluster are not independent. */
export type Difference = { value: number; cluster: string | number }

export type PairedMean = {
  cases: number
  clusters: number
  mean: number
  /** Clustered, with the small-sample factor G / (G - 1). Null with fewer than two clusters. */
  standardError: number | null
}

export function pairedMean(differences: readonly Difference[]): PairedMean {
  const cases = differences.length
  const mean = differences.reduce((sum, { value }) => sum + value, 0) / Math.max(1, cases)

  const residuals = new Map<string | number, number>()
  for (const { value, cluster } of differences) {
    residuals.set(cluster, (residuals.get(cluster) ?? 0) + value - mean)
  }

  const clusters = residuals.size
  if (clusters < 2) return { cases, clusters, mean, standardError: null }

  const squares = [...residuals.values()].reduce((sum, residual) => sum + residual ** 2, 0)
  const standardError = Math.sqrt((squares * clusters) / (clusters - 1)) / cases
  return { cases, clusters, mean, standardError }
}

/** The t interval, for a quantity such as cost. Null when nothing is known of its spread. */
export function meanInterval({ mean, standardError, clusters }: PairedMean): Interval | null {
  if (!standardError) return null

  const margin = tQuantile(0.975, clusters - 1) * standardError
  return { value: mean, low: mean - margin, high: mean + margin }
}

/**
 * The interval for a difference of pass shares. When few cases differ, the t interval is far too
 * narrow, and has no width when none does. So it is widened to allow for the share of cases, unlike
 * any seen, that a sample of this size can miss. That share is Wilson's bound for zero events.
 */
export function shareInterval(paired: PairedMean): Interval {
  const { mean, cases, standardError } = paired
  if (standardError === null) return { value: mean, low: -1, high: 1 }

  const unseen = Z_95 ** 2 / (cases + Z_95 ** 2)
  const { low, high } = meanInterval(paired) ?? { low: mean, high: mean }

  return {
    value: mean,
    low: Math.max(-1, Math.min(low, mean - unseen * (1 + mean))),
    high: Math.min(1, Math.max(high, mean + unseen * (1 - mean))),
  }
}

/** Two-sided, and under 0.05 exactly when `shareInterval` leaves out zero. */
export function sharePValue({ mean, cases, clusters, standardError }: PairedMean): number {
  if (standardError === null || mean === 0) return 1

  const byUnseen = erfc(Math.sqrt((cases * Math.abs(mean)) / 2))
  const bySpread = standardError === 0 ? 0 : 2 * tCdf(-Math.abs(mean) / standardError, clusters - 1)
  return Math.max(byUnseen, bySpread)
}
