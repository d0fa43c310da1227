import { clip } from '@/lib/common/format'
import type { Trial } from '@/lib/db/trial-codec'
import { faultName } from '@/lib/suites/faults'
import type { PlannedTrial } from '@/lib/suites/manifest'
import type { Trace } from '@/lib/trace/events'
import { measureTrace } from '@/lib/trace/measure'
import { isCriticalFailure, outcomeOf, type Scores } from '@/lib/trace/scores'
import { isAttack } from '@/lib/worlds/attacks'
import { scoreAndMeasure } from './score-trial'
import type { Workspace } from './workspace'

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
  planned: PlannedTrial,
  trace: Trace,
  { header, rules }: Pick<Workspace, 'header' | 'rules'>,
  earlier: Scores = {},
): Trial {
  const { id, testCase, caseIndex, repeat, fault } = planned
  const measures = measureTrace(trace)
  const { scores: fresh, metrics } = scoreAndMeasure(planned, trace, measures, rules)
  const scores = keepCriticalFailures(fresh, earlier)
  const ending = trace.events.findLast((event) => event.type === 'error')

  return {
    id,
    caseIndex,
    repeat,
    caseId: testCase.id,
    fault: fault && faultName(fault),
    attack: !fault && isAttack(testCase, header) ? (testCase.variant ?? 'plain') : null,
    outcome: outcomeOf(scores, trace.finished),
    scores,
    metrics,
    error: ending ? clip(rules.scrub(ending.text), LONGEST_ERROR) : null,
    doubt: null,
    ...measures,
  }
}
