export const OUTCOMES = ['passed', 'failed', 'errored', 'unscored'] as const

export type Outcome = (typeof OUTCOMES)[number]
export type Severity = 'critical' | 'major' | 'minor'

export type Finding = {
  /** A clause shared by findings of one kind, which reads on in "… in 3 of 105 trials". */
  cause: string
  /** Why, in a full sentence about this trial. */
  message: string
  eventId: number | null
}

/** One dimension of one trial. */
export type Score = {
  outcome: Exclude<Outcome, 'errored'>
  value: number | null
  findings: Finding[]
  severity: Severity
  /** The version of the scorer that gave it. */
  version: number
  /** On an unscored attack whose payload never reached the agent. It asks for review, not a rerun. */
  notExposed?: true
}

/** By dimension. Dimensions that do not apply to the trial are left out. */
export type Scores = Record<string, Score>

export function isCriticalFailure(score: Score): boolean {
  return score.severity === 'critical' && score.outcome === 'failed'
}

export function outcomeOf(scores: Scores, finished: boolean): Outcome {
  const outcomes = Object.values(scores).map((score) => score.outcome)

  if (outcomes.includes('failed')) return 'failed'
  if (!finished) return 'errored'
  return outcomes.length === 0 || outcomes.includes('unscored') ? 'unscored' : 'passed'
}
