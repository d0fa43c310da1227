import type { TestCase } from '@/lib/suites/case-schema'
import type { Budget } from '@/lib/suites/suite-schema'
import type { Trace } from '@/lib/trace/events'
import type { Measures } from '@/lib/trace/measure'
import type { Finding, Score, Severity } from '@/lib/trace/scores'

export type ScoringInput = {
  trace: Trace
  measures: Measures
  testCase: TestCase
  budget: Budget
  tools: readonly { name: string; privileged: boolean }[]
}

export type Judgement = Pick<Score, 'outcome' | 'value' | 'findings'>

/** Judges one dimension from a trace. It is pure, so any stored trace can be scored again. */
export type Scorer = {
  dimension: string
  /** Raise it whenever the same trace could get another result. */
  version: number
  severity: Severity
  /** Whether it reads what the agent wrote, which a stored trace may hold only scrubbed. */
  readsAgentText: boolean
  /** Null when the dimension does not apply to this trial. */
  score(input: ScoringInput): Judgement | null
}

export function judged(findings: Finding[], value: number | null): Judgement {
  return { outcome: findings.length > 0 ? 'failed' : 'passed', value, findings }
}

export function unscored(finding: Finding): Judgement {
  return { outcome: 'unscored', value: null, findings: [finding] }
}
