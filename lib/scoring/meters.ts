import type { Meter } from './metric'

/** Every meter, in the order that they run. */
export const METERS: readonly Meter[] = []
