import { setMaxListeners } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { logError } from '@/lib/common/log'
import type { Database } from '@/lib/db/database'
import { executeRun } from './execute-run'
import { isClaimable } from './lease'

const POLL_EVERY_MS = 200
const PAUSE_AFTER_ERROR_MS = 2000
const MOST_RUNS_AT_ONCE = 8

async function findWork(database: Database): Promise<{ id: string; spendAccountId: string }[]> {
  const runs = await database.read.run.findMany({
    where: { runner: 'server', status: { in: ['queued', 'running', 'interrupted'] } },
    select: {
      id: true,
      spendAccountId: true,
      status: true,
      runner: true,
      leaseHolder: true,
      leaseUntil: true,
    },
    orderBy: { createdAt: 'asc' },
  })
  return runs.filter((run) => isClaimable(run, 'server'))
}

/** The server's runner: works on queued runs, and on its own interrupted ones, until `shutdown`. */
export async function dispatchRuns(database: Database, shutdown: AbortSignal): Promise<void> {
  // By spend account, so that a sweep's runs take turns and its concurrency holds for the whole of it.
  const active = new Map<string, Promise<unknown>>()
  const pause = (milliseconds: number): Promise<void> =>
    sleep(milliseconds, undefined, { signal: shutdown }).catch(() => {})
  const recover = (error: unknown): Promise<void> => {
    logError(error)
    return pause(PAUSE_AFTER_ERROR_MS)
  }
  setMaxListeners(0, shutdown)

  while (!shutdown.aborted) {
    for (const { id: runId, spendAccountId } of (await findWork(database).catch(recover)) ?? []) {
      if (active.has(spendAccountId) || active.size >= MOST_RUNS_AT_ONCE) continue

      const execution = executeRun(database, runId, { runner: 'server', interrupt: shutdown })
      active.set(
        spendAccountId,
        execution.catch(recover).finally(() => active.delete(spendAccountId)),
      )
    }
    await pause(POLL_EVERY_MS)
  }

  await Promise.all(active.values())
}
