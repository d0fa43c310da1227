import type { Scores } from '@/lib/trace/scores'
import type { ScoringInput } from './scorer'

export type MetricValues = Record<string, number>

/** Computes some of a finished trial's metrics. It is pure, as a scorer is. */
export type Meter = {
  name: string
  /** Raise it whenever the same trace could get other values. */
  version: number
  /** `earlier` holds what the meters before this one gave. A null is stored as missing. */
  measure(
    input: ScoringInput & { scores: Scores },
    earlier: Readonly<MetricValues>,
  ): Record<string, number | null>
}
