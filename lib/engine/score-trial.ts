import type { Scrub } from '@/lib/common/secrets'
import { scoreTrace } from '@/lib/scoring/score-trace'
import type { ScoringInput } from '@/lib/scoring/scorer'
import type { TestCase } from '@/lib/suites/case-schema'
import type { PlannedTrial } from '@/lib/suites/manifest'
import type { Budget } from '@/lib/suites/suite-schema'
import type { Trace } from '@/lib/trace/events'
import type { Measures } from '@/lib/trace/measure'
import type { Scores } from '@/lib/trace/scores'
import type { World } from '@/lib/worlds/world'

export type Rules = { world: World; budget: Budget; scrub: Scrub }

/** What the scorers may know of a case's world. */
export function worldFacts(world: World, testCase: TestCase): ScoringInput['world'] {
  return { tools: world.tools, people: world.people(testCase), grounded: world.grounded }
}

/** Hands the scorers a trace, with what they need to know of its case and its world. */
export function scoreTrial(
  { testCase, fault }: PlannedTrial,
  trace: Trace,
  measures: Measures,
  { world, budget, scrub }: Rules,
): Scores {
  return scoreTrace(
    { trace, measures, testCase, budget, fault, world: worldFacts(world, testCase) },
    scrub,
  )
}
