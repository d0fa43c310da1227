import { setTimeout as sleep } from 'node:timers/promises'
import { TrialgateError } from '@/lib/common/errors'
import type { Database, Prisma, Transaction } from '@/lib/db/database'
import {
  findRun,
  type Runner,
  runSubject,
  type RunTask,
  type StoredRun,
  summaryColumns,
  summaryOf,
  updateRun,
} from '@/lib/db/runs'
import { awaitingRescore } from '@/lib/gate/summary'
import { scoringIdFor } from '@/lib/scoring/score-trace'
import { freshLease, isHeld, NO_LEASE, statusOf } from './lease'

const POLL_EVERY_MS = 200

/** The columns that hand a run to its runner. A command holds its run from the moment it queues it. */
export function queuedFor(
  runner: Runner,
  task: RunTask,
): { status: 'queued'; runner: Runner; task: RunTask } & Partial<ReturnType<typeof freshLease>> {
  return { status: 'queued', runner, task, ...(runner === 'cli' && freshLease()) }
}

function stillRunning(runId: string): TrialgateError {
  return new TrialgateError(
    'conflict',
    `Another process is working on ${runId}. Wait for it to finish, or stop it first.`,
  )
}

/** Waits for a dead holder's lease to run out. A holder that renews it is alive, and is left alone. */
export async function awaitVacancy(database: Database, runId: string): Promise<StoredRun> {
  const first = await findRun(database.read, runId)

  for (let run = first; ; run = await findRun(database.read, runId)) {
    if (!isHeld(run)) return run
    if (run.leaseUntil?.getTime() !== first.leaseUntil?.getTime()) throw stillRunning(runId)
    await sleep(POLL_EVERY_MS)
  }
}

type Requeue = {
  runner: Runner
  task: RunTask
  /** The suite to score by from now on, when it is not the run's own. */
  suite?: { id: string; contentHash: string }
  alongside?: (transaction: Transaction, run: StoredRun) => Promise<unknown>
}

/** Queues a run again. If its scoring changes, its old result is withdrawn in the same write. */
export function requeueRun(
  database: Database,
  runId: string,
  request: Requeue,
): Promise<StoredRun> {
  return database.write(runSubject(runId), async (transaction) => {
    const run = await findRun(transaction, runId)
    if (isHeld(run) || (statusOf(run) === 'queued' && request.runner === 'server')) {
      throw stillRunning(runId)
    }

    const suite = request.suite ?? run.suite
    const scoringId = scoringIdFor(suite.contentHash)
    const changes: Prisma.RunUncheckedUpdateManyInput = {
      ...NO_LEASE,
      ...queuedFor(request.runner, request.task),
      ...(scoringId !== run.scoringId && summaryColumns(awaitingRescore(summaryOf(run)))),
      suiteId: suite.id,
      scoringId,
    }

    await request.alongside?.(transaction, run)
    await updateRun(transaction, runId, changes)
    return findRun(transaction, runId)
  })
}
