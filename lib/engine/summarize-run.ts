import { headerOf } from '@/lib/db/catalog'
import type { Client, Database, Transaction } from '@/lib/db/database'
import { readTrials } from '@/lib/db/read-trials'
import {
  findRun,
  haltReasonOf,
  runSubject,
  type StoredRun,
  summaryColumns,
  updateRun,
} from '@/lib/db/runs'
import type { Trial } from '@/lib/db/trial-codec'
import type { GateContext } from '@/lib/gate/decide-gate'
import { type RunSummary, summarize } from '@/lib/gate/summary'
import { RunTally } from '@/lib/stats/run-tally'
import { isHeld } from './lease'

type RunShape = { repeats: number; suite: { caseCount: number; header: string } }

export type Recount = {
  tally: RunTally
  /** Brings the trials' `damaged` column into line with what the hashes showed. */
  saveFlags: (transaction: Transaction) => Promise<void>
}

export function emptyTally({ suite, repeats }: RunShape): RunTally {
  return new RunTally({ cases: suite.caseCount, repeats })
}

export function summarizeRun(
  run: RunShape,
  tally: RunTally,
  context: Omit<GateContext, 'policy'>,
): RunSummary {
  return summarize(tally, { ...context, policy: headerOf(run.suite).gate })
}

/** Counts a run from its stored trials, checking each against its hashes. */
export async function recount(
  client: Client,
  run: StoredRun,
  visit?: (trial: Trial) => void,
): Promise<Recount> {
  const tally = emptyTally(run)
  const outdated: { id: string; damaged: boolean }[] = []

  for await (const page of readTrials(client, run)) {
    for (const { trial, flagOutdated } of page) {
      tally.update(trial)
      visit?.(trial)
      if (flagOutdated) outdated.push({ id: trial.id, damaged: trial.doubt === 'damaged' })
    }
  }

  return {
    tally,
    async saveFlags(transaction) {
      for (const { id, damaged } of outdated) {
        await transaction.trial.updateMany({ where: { id }, data: { damaged } })
      }
    },
  }
}

/** Checks a run's evidence again, and stores what it finds. A run in progress is left to its holder. */
export async function verifyRun(database: Database, runId: string): Promise<StoredRun> {
  const run = await findRun(database.read, runId)
  if (run.status === 'queued' || isHeld(run)) return run

  const { tally, saveFlags } = await recount(database.read, run)
  const context = { verified: true, haltReason: haltReasonOf(run) }
  const columns = summaryColumns(summarizeRun(run, tally, context))
  if (columns.summary === run.summary && columns.gate === run.gate) return run

  return database.write(runSubject(runId), async (transaction) => {
    const current = await findRun(transaction, runId)
    if (current.revision !== run.revision) return current

    await saveFlags(transaction)
    await updateRun(transaction, runId, columns)
    return { ...current, ...columns }
  })
}
