import { USERS } from '@/lib/auth/users'
import { TrialgateError } from '@/lib/common/errors'
import { clip } from '@/lib/common/format'
import type { Client, Prisma } from '@/lib/db/database'
import { findRun, type StoredRun, summaryOf } from '@/lib/db/runs'
import { type Decision, decideRelease } from '@/lib/gate/release-state'

/**
 * Every write about releases locks this subject. It is the users' own, so that a last approval and
 * the loss of a role cannot pass each other. Locks are taken in the order run, this, audit chain.
 */
export const RELEASES = USERS

export type ReleaseRow = Prisma.ReleaseModel
export type AttemptRow = Prisma.ReleaseAttemptModel
export type VerdictRow = Prisma.VerdictModel

export type LoadedRelease = {
  release: ReleaseRow
  /** From the first. */
  attempts: AttemptRow[]
  attempt: AttemptRow
  seats: Prisma.ReleaseSeatModel[]
  verdicts: VerdictRow[]
  run: StoredRun
  barred: string[]
  decision: Decision<VerdictRow>
}

/** A run's evidence hash, unless something may be changing its trials. */
export function verifiedHashOf(run: StoredRun): string | null {
  return run.status === 'queued' || run.status === 'running' ? null : run.evidenceHash
}

/** Whoever launched the run or submitted any attempt. */
export function barredFrom(run: StoredRun, submitterIds: readonly string[]): string[] {
  return [...new Set([run.createdById ?? [], submitterIds].flat())]
}

/** A release with its state decided afresh. The stored state plays no part. */
export async function loadRelease(client: Client, id: string): Promise<LoadedRelease> {
  const found = await client.release.findUnique({
    where: { id },
    include: {
      attempts: { orderBy: { number: 'asc' } },
      seats: { orderBy: { position: 'asc' } },
      verdicts: { orderBy: { sequence: 'asc' } },
    },
  })
  const attempt = found?.attempts.find(({ number }) => number === found.attempt)
  if (!found || !attempt) {
    throw new TrialgateError(
      'not_found',
      `There is no release "${clip(id, 60)}". Check the list of releases.`,
    )
  }

  const { attempts, seats, verdicts, ...release } = found
  const run = await findRun(client, attempt.runId)
  const barred = barredFrom(
    run,
    attempts.map(({ submittedById }) => submittedById),
  )
  const decision = decideRelease({
    attempt: attempt.number,
    submittedHash: attempt.evidenceHash,
    verifiedHash: verifiedHashOf(run),
    gate: summaryOf(run).gate.result,
    seats,
    barred,
    verdicts,
  })

  return { release, attempts, attempt, seats, verdicts, run, barred, decision }
}

/** Whether a submission of its agent name and suite becomes its next attempt. */
export function isOpen({ release, decision }: LoadedRelease): boolean {
  return release.latest && decision.state !== 'ready' && decision.objection !== 'reject'
}

/** Leaves out the demo's releases once their runs are archived. */
export async function visibleReleases(client: Client): Promise<Prisma.ReleaseWhereInput> {
  const runs = await client.run.findMany({
    where: { demo: true, archivedAt: null },
    select: { id: true },
  })
  return { OR: [{ demo: false }, { runId: { in: runs.map(({ id }) => id) } }] }
}
