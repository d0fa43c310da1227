import { USERS } from '@/lib/auth/users'
import { TrialgateError } from '@/lib/common/errors'
import { clip } from '@/lib/common/format'
import type { Client, Prisma } from '@/lib/db/database'
import { findRun, type StoredRun, summaryOf } from '@/lib/db/runs'
import { type Decision, decideRelease, type Evidence } from '@/lib/gate/release-state'

/**
 * Every write about releases locks this subject. It is the users' own, so that a last approval and
 * the loss of a role cannot pass each other. Locks are taken in the order run, this, audit chain.
 */
export const RELEASES = USERS

export type ReleaseRow = Prisma.ReleaseModel
export type AttemptRow = Prisma.ReleaseAttemptModel
export type VerdictRow = Prisma.VerdictModel

export type SubmittedRun = Evidence & { run: StoredRun }

export type LoadedRelease = {
  release: ReleaseRow
  /** From the first. */
  attempts: AttemptRow[]
  attempt: AttemptRow
  seats: Prisma.ReleaseSeatModel[]
  verdicts: VerdictRow[]
  run: StoredRun
  /** The attempt's run, and then its companions. */
  evidence: [SubmittedRun, ...SubmittedRun[]]
  barred: string[]
  decision: Decision<VerdictRow>
}

/** A run's evidence hash, unless something may be changing its trials. */
export function verifiedHashOf(run: StoredRun): string | null {
  return run.status === 'queued' || run.status === 'running' ? null : run.evidenceHash
}

/** Whoever launched one of the runs or submitted any attempt. */
export function barredFrom(
  runs: readonly { createdById: string | null }[],
  submitterIds: readonly string[],
): string[] {
  return [...new Set([...runs.flatMap(({ createdById }) => createdById ?? []), ...submitterIds])]
}

async function loadSubmitted(
  client: Client,
  { runId, evidenceHash }: { runId: string; evidenceHash: string | null },
): Promise<SubmittedRun> {
  const run = await findRun(client, runId)
  const gate = summaryOf(run).gate.result
  return { run, gate, submittedHash: evidenceHash, verifiedHash: verifiedHashOf(run) }
}

/** A release with its state decided afresh. The stored state plays no part. */
export async function loadRelease(client: Client, id: string): Promise<LoadedRelease> {
  const found = await client.release.findUnique({
    where: { id },
    include: {
      attempts: { orderBy: { number: 'asc' } },
      companions: { orderBy: { runId: 'asc' } },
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

  const { attempts, companions: allCompanions, seats, verdicts, ...release } = found
  const own = await loadSubmitted(client, attempt)
  const companions: SubmittedRun[] = []
  for (const companion of allCompanions) {
    if (companion.attempt === attempt.number)
      companions.push(await loadSubmitted(client, companion))
  }

  const evidence: LoadedRelease['evidence'] = [own, ...companions]
  const barred = barredFrom(
    evidence.map(({ run }) => run),
    attempts.map(({ submittedById }) => submittedById),
  )
  const decision = decideRelease({
    ...own,
    attempt: attempt.number,
    companions,
    seats,
    barred,
    verdicts,
  })

  return { release, attempts, attempt, seats, verdicts, run: own.run, evidence, barred, decision }
}

/** Whether an approval would go against a gate. */
export function needsOverride({ evidence }: LoadedRelease): boolean {
  return evidence.some(({ gate }) => gate === 'needs_review')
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
