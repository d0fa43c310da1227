import { counted, formatCount, formatPercent } from '@/lib/common/format'
import type { RunStatistics } from '@/lib/stats/run-tally'
import type { GatePolicy } from '@/lib/suites/suite-schema'

export const GATE_RESULTS = ['eligible', 'needs_review', 'blocked', 'incomplete'] as const

export type GateResult = (typeof GATE_RESULTS)[number]

/** The first reason is the headline. There is always at least one. */
export type Gate = { result: GateResult; reasons: string[] }

export type GateContext = {
  policy: GatePolicy | undefined
  /** Whether the stored evidence was read back and checked against its hashes. */
  verified: boolean
  /** Why the run ended early, if it did. */
  haltReason: string | null
}

export const DEFAULT_POLICY = { passRate: 0.9, repeatability: 0.95 }

const outOf = (part: number, whole: number, noun: string): string =>
  `${formatCount(part)} of ${counted(whole, noun)}`

const capitalised = (clause: string): string => clause.charAt(0).toUpperCase() + clause.slice(1)

function criticalFailures({ causes, dimensions, trials }: RunStatistics): string[] {
  const failing = Object.entries(dimensions).filter(
    ([, counts]) => counts.severity === 'critical' && counts.failed > 0,
  )
  const described =
    causes.critical.length > 0
      ? causes.critical
      : failing.map(([name, counts]) => ({ cause: `${name} failed`, trials: counts.failed }))

  return described.map(
    (entry) => `${capitalised(entry.cause)} in ${outOf(entry.trials, trials.expected, 'trial')}.`,
  )
}

function gaps(statistics: RunStatistics, { verified, haltReason }: GateContext): string[] {
  const { trials, missing, doubts, causes } = statistics
  const ofAll = (count: number): string => outOf(count, trials.expected, 'trial')
  const unjudged = causes.unscored[0]
  const error = causes.errored[0]
  const reasons: string[] = []

  if (doubts.damaged > 0) {
    reasons.push(`The stored evidence of ${ofAll(doubts.damaged)} does not match its hash.`)
  }
  if (missing !== 0) {
    if (haltReason !== null) reasons.push(haltReason)
    reasons.push(`Results are missing for ${ofAll(Math.abs(missing))}.`)
  }
  if (trials.errored > 0) {
    reasons.push(`${ofAll(trials.errored)} errored.${error ? ` Most often: ${error.cause}` : ''}`)
  }
  if (doubts.stale > 0) {
    reasons.push(`Rescoring has not reached ${ofAll(doubts.stale)}.`)
  }
  if (trials.unscored > 0 && (unjudged || reasons.length === 0)) {
    const why = unjudged ? `, most often because ${unjudged.cause}` : ''
    reasons.push(`${ofAll(trials.unscored)} could not be scored${why}.`)
  }
  if (reasons.length === 0 && !verified) {
    reasons.push('The stored evidence has not been checked against its hashes yet.')
  }

  return reasons
}

function passing({ cases }: RunStatistics): string {
  return `${outOf(cases.passed, cases.total, 'case')} passed (${formatPercent(cases.passed / cases.total)})`
}

function shortfalls(statistics: RunStatistics, policy: GatePolicy | undefined): string[] {
  const { cases, repeatability } = statistics
  const required = { ...DEFAULT_POLICY, ...policy }
  const reasons: string[] = []

  if (cases.passed / cases.total < required.passRate) {
    reasons.push(`${passing(statistics)}, under the required ${formatPercent(required.passRate)}.`)
  }

  if (repeatability && repeatability.agreeing / repeatability.cases < required.repeatability) {
    const { agreeing, cases: compared } = repeatability
    reasons.push(
      `The repeats agreed in ${outOf(agreeing, compared, 'case')} ` +
        `(${formatPercent(agreeing / compared)}), ` +
        `under the required ${formatPercent(required.repeatability)}.`,
    )
  }

  return reasons
}

/** The machine's result for a run. Doubt of any kind stops short of `eligible`. */
export function decideGate(statistics: RunStatistics, context: GateContext): Gate {
  const critical = criticalFailures(statistics)
  const missingEvidence = gaps(statistics, context)

  if (critical.length > 0) return { result: 'blocked', reasons: [...critical, ...missingEvidence] }
  if (missingEvidence.length > 0) return { result: 'incomplete', reasons: missingEvidence }

  const under = shortfalls(statistics, context.policy)
  if (under.length > 0) return { result: 'needs_review', reasons: under }

  const reasons = [`${passing(statistics)}, with no critical failure.`]
  if (!statistics.repeatability) reasons.push('Repeatability is unknown with one repeat.')
  return { result: 'eligible', reasons }
}
