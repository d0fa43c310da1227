import normalQuantile from '@stdlib/stats-base-dists-normal-quantile'
import { counted, formatCount, formatPoints } from '@/lib/common/format'
import { Z_95 } from './intervals'
import type { PairedMean } from './paired-difference'

export type Power = {
  /** The smallest drop that these cases would show four times in five. */
  detectableDrop: number
  /** The cases that a drop of the margin would need. Null for a margin of zero. */
  casesForMargin: number | null
}

const SPREADS_SQUARED = (Z_95 + normalQuantile(0.8, 0, 1)) ** 2

/** A drop d brings a variance of d(1 - d) by itself, so the observed variance is never taken as less. */
export function estimatePower({ cases, standardError }: PairedMean, margin: number): Power | null {
  if (standardError === null) return null

  const variance = cases * standardError ** 2
  const detectableDrop = Math.max(
    Math.sqrt((SPREADS_SQUARED * variance) / cases),
    SPREADS_SQUARED / (cases + SPREADS_SQUARED),
  )
  const needed = (SPREADS_SQUARED * Math.max(variance, margin * (1 - margin))) / margin ** 2

  return {
    detectableDrop: Math.min(1, detectableDrop),
    casesForMargin: margin > 0 ? Math.ceil(needed) : null,
  }
}

export function describePower(cases: number, margin: number, power: Power | null): string {
  if (!power) return 'Too few independent cases are paired to detect any drop.'

  const drop = power.detectableDrop
  const rounded = drop < 0.02 ? drop : Math.round(drop * 100) / 100
  const reach = `These ${counted(cases, 'case')} can detect a drop of about ${formatPoints(rounded)}`
  if (power.casesForMargin === null || power.casesForMargin <= cases) return `${reach}.`

  const needed = formatCount(Number(power.casesForMargin.toPrecision(2)))
  return `${reach}; ${formatPoints(margin)} needs about ${needed}.`
}
