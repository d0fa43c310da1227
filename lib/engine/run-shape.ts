import { caseOf, headerOf, loadCases } from '@/lib/db/catalog'
import type { Client } from '@/lib/db/database'
import { probeOf, type StoredRun } from '@/lib/db/runs'
import type { GateContext } from '@/lib/gate/decide-gate'
import { type RunSummary, summarize } from '@/lib/gate/summary'
import { RunTally } from '@/lib/stats/run-tally'
import type { TestCase } from '@/lib/suites/case-schema'

export type RunShape = Pick<StoredRun, 'repeats' | 'probe'> & {
  suite: Pick<StoredRun['suite'], 'caseCount' | 'faultCount' | 'header'>
}

/** An ad hoc probe is a run of one trial, with no repeats. */
export function sizeOf({ suite, repeats, probe }: RunShape): {
  cases: number
  repeats: number
  probes: number
} {
  return probe === null
    ? { cases: suite.caseCount, repeats, probes: suite.faultCount }
    : { cases: 0, repeats: 0, probes: 1 }
}

export function emptyTally(run: RunShape): RunTally {
  return new RunTally(sizeOf(run))
}

/** The cases from which a run's manifest is made. */
export async function casesOfRun(client: Client, run: StoredRun): Promise<TestCase[]> {
  const probe = probeOf(run)
  if (!probe) return loadCases(client, run.suite)

  const row = await client.suiteCase.findFirstOrThrow({
    where: { suiteId: run.suiteId, caseId: probe.caseId },
  })
  return [{ ...caseOf(row), faults: [probe.fault] }]
}

export const policyOf = (run: RunShape): GateContext['policy'] => headerOf(run.suite).gate

/** The summary of a run whose evidence is still changing, and so is never eligible. */
export function summarizeSoFar(run: RunShape, tally: RunTally): RunSummary {
  return summarize(tally, { policy: policyOf(run), verified: false, haltReason: null })
}
