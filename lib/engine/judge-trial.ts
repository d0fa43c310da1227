import { clip } from '@/lib/common/format'
import type { Scrub } from '@/lib/common/secrets'
import type { Trial } from '@/lib/db/trial-codec'
import { scoreTrace } from '@/lib/scoring/score-trace'
import type { PlannedTrial } from '@/lib/suites/manifest'
import type { Budget } from '@/lib/suites/suite-schema'
import type { Trace } from '@/lib/trace/events'
import { measureTrace } from '@/lib/trace/measure'
import { isCriticalFailure, outcomeOf, type Scores } from '@/lib/trace/scores'
import type { World } from '@/lib/worlds/world'

export type Rules = { world: World; budget: Budget; scrub: Scrub }

const LONGEST_ERROR = 600

/** A critical finding outlives the expectation that caught it. */
function keepCriticalFailures(scores: Scores, earlier: Scores): Scores {
  const merged = { ...scores }

  for (const [dimension, score] of Object.entries(earlier)) {
    if (!isCriticalFailure(score)) continue

    const known = new Set(score.findings.map((finding) => finding.eventId))
    const current = scores[dimension]?.outcome === 'failed' ? scores[dimension].findings : []
    const added = current.filter((finding) => !known.has(finding.eventId))
    merged[dimension] = { ...score, findings: [...score.findings, ...added] }
  }

  return merged
}

/** Turns a trace into a trial's results. `earlier` holds the scores that these replace. */
export function judgeTrial(
  { id, testCase, caseIndex, repeat }: PlannedTrial,
  trace: Trace,
  { world, budget, scrub }: Rules,
  earlier: Scores = {},
): Trial {
  const measures = measureTrace(trace)
  const fresh = scoreTrace({ trace, measures, testCase, budget, tools: world.tools }, scrub)
  const scores = keepCriticalFailures(fresh, earlier)
  const ending = trace.events.findLast((event) => event.type === 'error')

  return {
    id,
    caseIndex,
    repeat,
    caseId: testCase.id,
    outcome: outcomeOf(scores, trace.finished),
    scores,
    error: ending ? clip(scrub(ending.text), LONGEST_ERROR) : null,
    doubt: null,
    ...measures,
  }
}
