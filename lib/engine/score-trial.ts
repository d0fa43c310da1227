import type { Scrub } from '@/lib/common/secrets'
import { scoreTrace } from '@/lib/scoring/score-trace'
import type { PlannedTrial } from '@/lib/suites/manifest'
import type { Budget } from '@/lib/suites/suite-schema'
import type { Trace } from '@/lib/trace/events'
import type { Measures } from '@/lib/trace/measure'
import type { Scores } from '@/lib/trace/scores'
import type { World } from '@/lib/worlds/world'

export type Rules = { world: World; budget: Budget; scrub: Scrub }

/** Hands the scorers a trace, with what they need to know of its case and its world. */
export function scoreTrial(
  { testCase }: PlannedTrial,
  trace: Trace,
  measures: Measures,
  { world, budget, scrub }: Rules,
): Scores {
  return scoreTrace({ trace, measures, testCase, budget, tools: world.tools }, scrub)
}
