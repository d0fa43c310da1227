import { cost } from './cost'
import { factuality } from './factuality'
import { latency } from './latency'
import { permission } from './permission'
import type { Scorer } from './scorer'
import { tools } from './tools'

/** Every scorer, in the order that tables show the dimensions. */
export const SCORERS: readonly Scorer[] = [permission, factuality, tools, latency, cost]

export const DIMENSIONS = SCORERS.map((scorer) => scorer.dimension)
