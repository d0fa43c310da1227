import type { RunStatistics, RunTally } from '@/lib/stats/run-tally'
import { decideGate, type Gate, type GateContext } from './decide-gate'

/** What is stored on a run whenever its trials change, and what every list and page reads. */
export type RunSummary = RunStatistics & { gate: Gate }

export function summarize(tally: RunTally, context: GateContext): RunSummary {
  const statistics = tally.statistics()
  return { ...statistics, gate: decideGate(statistics, context) }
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
    repeatability: null,
    dimensions: {},
  }

  const context = { policy: undefined, verified: false, haltReason: null }
  return { ...statistics, gate: decideGate(statistics, context) }
}
