import { setImmediate } from 'node:timers/promises'
import type { Client, Prisma, TraceRow, TrialRow } from './database'
import { decodeTrial, isIntact, type Trial } from './trial-codec'

export type CheckedTrial = {
  trial: Trial
  hash: string
  /** Null when the trial is damaged. */
  trace: TraceRow | null
  /** Whether the row's `damaged` column disagrees with this check. */
  flagOutdated: boolean
}

type RunKey = { id: string; scoringId: string }

const TRIALS_PER_READ = 500

/** Decodes a trial, judging it by its hashes rather than by its `damaged` column. */
export function checkTrial(row: TrialRow & { trace: TraceRow | null }, run: RunKey): CheckedTrial {
  const damaged = !isIntact(row, row.trace)

  return {
    trial: decodeTrial({ ...row, damaged }, run),
    hash: row.hash,
    trace: damaged ? null : row.trace,
    flagOutdated: damaged !== row.damaged,
  }
}

function after({ caseIndex, repeat, id }: TrialRow): Prisma.TrialWhereInput {
  return {
    caseIndex: { gte: caseIndex },
    OR: [{ caseIndex: { gt: caseIndex } }, { repeat: { gt: repeat } }, { repeat, id: { gt: id } }],
  }
}

/** A run's trials in manifest order, a page at a time, each checked against its hashes. */
export async function* readTrials(client: Client, run: RunKey): AsyncGenerator<CheckedTrial[]> {
  let last: TrialRow | undefined

  for (;;) {
    const rows = await client.trial.findMany({
      where: { runId: run.id, ...(last && after(last)) },
      orderBy: [{ caseIndex: 'asc' }, { repeat: 'asc' }, { id: 'asc' }],
      include: { trace: true },
      take: TRIALS_PER_READ,
    })
    yield rows.map((row) => checkTrial(row, run))

    if (rows.length < TRIALS_PER_READ) return
    last = rows.at(-1)
    // SQLite never yields by itself, and the lease's heartbeat must get its turn.
    await setImmediate()
  }
}
