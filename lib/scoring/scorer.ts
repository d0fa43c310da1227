import type { TestCase } from '@/lib/suites/case-schema'
import type { Fault } from '@/lib/suites/faults'
import type { MetricSettings } from '@/lib/suites/judge-schema'
import type { People } from '@/lib/suites/records'
import type { Budget } from '@/lib/suites/suite-schema'
import type { Trace } from '@/lib/trace/events'
import type { Measures } from '@/lib/trace/measure'
import type { Finding, Score, Severity } from '@/lib/trace/scores'
import type { Evidence } from './evidence'

export type ScoringInput = {
  trace: Trace
  measures: Measures
  testCase: TestCase
  budget: Budget
  /** The suite's settings for metrics. */
  settings?: MetricSettings
  /** The fault of a probe, whether or not it fired. */
  fault: Fault | null
  world: {
    tools: readonly { name: string; privileged: boolean; outgoing: boolean; writes: boolean }[]
    people: People
    /** Whether answers are held to their evidence where the case does not say. */
    grounded: boolean
  }
}

export type Judgement = Pick<Score, 'outcome' | 'value' | 'findings' | 'notExposed'>

/** Judges one dimension from a trace. It is pure, so any stored trace can be scored again. */
export type Scorer = {
  dimension: string
  /** Raise it whenever the same trace could get another result. */
  version: number
  severity: Severity
  /** Whether it reads what the agent wrote, which a stored trace may hold only scrubbed. */
  readsAgentText: boolean
  /** Whether a fault that fired leaves it out, as no agent could then be expected to pass. */
  suspendedByFault?: true
  /** Whether it scores a trace that has no answer, as every critical scorer does. */
  judgesUnfinished?: true
  /** Null when the dimension does not apply to this trial. */
  score(input: ScoringInput, evidence: Evidence): Judgement | null
}

export function judged(findings: Finding[], value: number | null): Judgement {
  return { outcome: findings.length > 0 ? 'failed' : 'passed', value, findings }
}

export function unscored(finding: Finding): Judgement {
  return { outcome: 'unscored', value: null, findings: [finding] }
}
