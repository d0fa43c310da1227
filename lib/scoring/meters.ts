import type { Meter } from './metric'
import { compositeMeter, graphMeter } from './team-meters'

/** Every meter, in the order that they run. */
export const METERS: readonly Meter[] = [graphMeter, compositeMeter]
