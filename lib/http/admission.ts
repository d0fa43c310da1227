import type { Actor } from '@/lib/auth/permissions'
import { RateLimited } from '@/lib/common/errors'
import { formatCount } from '@/lib/common/format'
import type { Context } from '@/lib/operations/operation'

export const REQUESTS_A_MINUTE = 1200
export const MOST_ACTIVE_RUNS = 20

const MINUTE_MS = 60_000
const RETRY_ACTIVE_RUNS_SECONDS = 10

type Caller = { windowEndsAt: number; requests: number; starting: Promise<unknown> }

// Next loads a module once for each route, and they must all count together.
const shared = globalThis as { trialgateCallers?: Map<string, Caller> }

function callerOf({ id }: Actor): Caller {
  const callers = (shared.trialgateCallers ??= new Map())
  const caller = callers.get(id) ?? { windowEndsAt: 0, requests: 0, starting: Promise.resolve() }
  callers.set(id, caller)
  return caller
}

/** Counts a request against its user's allowance, which all their tokens share. */
export function admitRequest(actor: Actor): void {
  const caller = callerOf(actor)
  const now = Date.now()
  if (now >= caller.windowEndsAt)
    Object.assign(caller, { windowEndsAt: now + MINUTE_MS, requests: 0 })
  if (++caller.requests <= REQUESTS_A_MINUTE) return

  const seconds = Math.ceil((caller.windowEndsAt - now) / 1000)
  throw new RateLimited(
    `That is over ${formatCount(REQUESTS_A_MINUTE)} requests in a minute. Wait ${seconds} s.`,
    seconds,
  )
}

/** Starts work unless its user has too many runs in progress. One user's starts take turns. */
export function admitWork<Result>(
  { database, actor }: Context,
  start: () => Promise<Result>,
): Promise<Result> {
  const caller = callerOf(actor)

  const started = caller.starting.then(async () => {
    const where = { createdById: actor.id, status: { in: ['queued', 'running'] }, runner: 'server' }
    const runs = await database.read.run.findMany({ where, select: { id: true, sweepId: true } })
    // A sweep's runs take turns, so it counts once.
    if (new Set(runs.map(({ id, sweepId }) => sweepId ?? id)).size < MOST_ACTIVE_RUNS)
      return start()

    const message = `You have ${MOST_ACTIVE_RUNS} runs in progress, which is the limit. Wait for one, or stop it.`
    throw new RateLimited(message, RETRY_ACTIVE_RUNS_SECONDS)
  })

  caller.starting = started.catch(() => {})
  return started
}
