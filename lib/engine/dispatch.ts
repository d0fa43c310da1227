import { setMaxListeners } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { logError } from '@/lib/common/log'
import type { Database } from '@/lib/db/database'
import { executeRun } from './execute-run'
import { isClaimable } from './lease'

const POLL_EVERY_MS = 200
const PAUSE_AFTER_ERROR_MS = 2000
const MOST_RUNS_AT_ONCE = 8

async function findWork(database: Database): Promise<string[]> {
  const runs = await database.read.run.findMany({
    where: { runner: 'server', status: { in: ['queued', 'running', 'interrupted'] } },
    select: { id: true, status: true, runner: true, leaseHolder: true, leaseUntil: true },
    orderBy: { createdAt: 'asc' },
  })
  return runs.filter((run) => isClaimable(run, 'server')).map((run) => run.id)
}

/** The server's runner: works on queued runs, and on its own interrupted ones, until `shutdown`. */
export async function dispatchRuns(database: Database, shutdown: AbortSignal): Promise<void> {
  const active = new Map<string, Promise<unknown>>()
  const pause = (milliseconds: number): Promise<void> =>
    sleep(milliseconds, undefined, { signal: shutdown }).catch(() => {})
  const recover = (error: unknown): Promise<void> => {
    logError(error)
    return pause(PAUSE_AFTER_ERROR_MS)
  }
  setMaxListeners(0, shutdown)

  while (!shutdown.aborted) {
    for (const runId of (await findWork(database).catch(recover)) ?? []) {
      if (active.has(runId) || active.size >= MOST_RUNS_AT_ONCE) continue

      const execution = executeRun(database, runId, { runner: 'server', interrupt: shutdown })
      active.set(
        runId,
        execution.catch(recover).finally(() => active.delete(runId)),
      )
    }
    await pause(POLL_EVERY_MS)
  }

  await Promise.all(active.values())
}
