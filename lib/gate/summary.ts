import type { Comparison } from '@/lib/stats/compare'
import type { RunStatistics, RunTally } from '@/lib/stats/run-tally'
import type { BaselineResult } from './baseline'
import { decideGate, type Gate, type GateContext } from './decide-gate'

/** Why a run ended before its last case, and what that spared. */
export type EarlyStop = {
  /** Null when something else halted the run first. */
  because: 'worse' | 'blocked' | null
  /** The anytime-valid test's result, which a comparison of a run that was cut short must use. */
  test: Pick<Comparison, 'cases' | 'difference'>
  /** Estimated from the mean of the trials that did run. */
  saved: { trials: number; modelCalls: number; costUsd: number | null }
}

/** What is stored on a run whenever its trials change, and what every list and page reads. */
export type RunSummary = RunStatistics & {
  gate: Gate
  baseline: BaselineResult | null
  earlyStop: EarlyStop | null
}

export function summarize(
  tally: RunTally,
  context: GateContext,
  earlyStop: EarlyStop | null = null,
): RunSummary {
  const statistics = tally.statistics()
  return {
    ...statistics,
    gate: decideGate(statistics, context),
    baseline: context.baseline ?? null,
    earlyStop,
  }
}

/** A summary for the moment between a change of scoring and the recount: no old pass stands. */
export function awaitingRescore(summary: RunSummary): RunSummary {
  const { trials, missing, doubts, cases } = summary
  const statistics: RunStatistics = {
    ...summary,
    trials: { ...trials, passed: 0, unscored: trials.unscored + trials.passed },
    doubts: { ...doubts, stale: trials.expected - missing - doubts.damaged },
    cases: { ...cases, scored: 0, passed: 0 },
    passRate: null,
    passHatK: [],
    passAtK: [],
    repeatability: null,
    dimensions: {},
    attacks: {},
  }

  const gate = decideGate(statistics, { policy: undefined, verified: false, haltReason: null })
  return { ...statistics, gate, baseline: null, earlyStop: null }
}
