import { randomBytes } from 'node:crypto'
import type { Actor } from '@/lib/auth/permissions'
import { formatReference } from '@/lib/common/format'
import type { Transaction } from '@/lib/db/database'
import type { StoredRun } from '@/lib/db/runs'
import { type LoadedRelease, type ReleaseRow, verifiedHashOf } from './load-release'
import { isDemoAccount } from './panel'
import type { AttemptPlan } from './plan-attempt'
import { auditRelease, settleRelease } from './settle-release'

type Submission = {
  run: StoredRun
  plan: AttemptPlan
  /** The release that this continues, or null to open one. */
  open: LoadedRelease | null
  actor: Actor
  note: string
}

async function advanceRelease(
  transaction: Transaction,
  { run, open, actor }: Submission,
): Promise<ReleaseRow> {
  const current = { runId: run.id, submittedAt: new Date() }
  if (open) {
    const { id, attempt } = open.release
    return transaction.release.update({ where: { id }, data: { ...current, attempt: attempt + 1 } })
  }

  const line = { agentName: run.agent.name, suiteName: run.suite.name, demo: isDemoAccount(actor) }
  await transaction.release.updateMany({
    where: { ...line, latest: true },
    data: { latest: false },
  })

  const id = `rel_${randomBytes(6).toString('hex')}`
  const first = { attempt: 1, latest: true, state: 'awaiting_review', unavailable: '' }
  return transaction.release.create({ data: { id, ...line, ...current, ...first } })
}

/** Opens a release, or its next attempt. Verdicts belong to one attempt, so none carries over. */
export async function startAttempt(
  transaction: Transaction,
  submission: Submission,
): Promise<LoadedRelease> {
  const { run, plan, open, actor, note } = submission
  const release = await advanceRelease(transaction, submission)
  const releaseId = release.id
  const added = plan.seats.slice(open?.seats.length ?? 0)

  await transaction.releaseAttempt.createMany({
    data: {
      releaseId,
      number: release.attempt,
      runId: run.id,
      suiteId: run.suiteId,
      behaviourHash: run.agent.behaviourHash,
      evidenceHash: verifiedHashOf(run),
      note: JSON.stringify(note),
      submittedById: actor.id,
      submittedBy: actor.name,
      createdAt: release.submittedAt,
    },
  })
  await transaction.companionRun.createMany({
    data: plan.companions.map(({ runId, evidenceHash }) => ({
      releaseId,
      attempt: release.attempt,
      runId,
      evidenceHash,
    })),
  })
  await transaction.releaseSeat.createMany({ data: added.map((seat) => ({ releaseId, ...seat })) })

  await auditRelease(
    transaction,
    { release },
    {
      actor: actor.name,
      action: open ? 'release.attempt' : 'release.open',
      details: {
        agent: formatReference(run.agent),
        suite: formatReference(run.suite),
        addedSeats: added.map(({ domain }) => domain),
        reason: note,
      },
    },
  )
  return settleRelease(transaction, releaseId, actor.name)
}
