import { appendAudit } from '@/lib/db/audit'
import type { Transaction } from '@/lib/db/database'
import { seatedReviewers, stillStands } from '@/lib/gate/release-routing'
import { type LoadedRelease, loadRelease, type VerdictRow } from './load-release'
import { loadPanel } from './panel'

type NewVerdict = Omit<VerdictRow, 'releaseId' | 'sequence' | 'createdAt'>

export function auditRelease(
  transaction: Transaction,
  { release }: Pick<LoadedRelease, 'release'>,
  event: { actor: string; action: string; details?: Record<string, unknown> },
): Promise<void> {
  return appendAudit(transaction, {
    ...event,
    releaseId: release.id,
    runId: release.runId,
    subject: release.agentName,
    details: { attempt: release.attempt, ...event.details },
  })
}

/** Adds a row to the record, and its event to the audit chain. */
export async function appendVerdict(
  transaction: Transaction,
  loaded: LoadedRelease,
  verdict: NewVerdict,
  actor: string,
): Promise<void> {
  const releaseId = loaded.release.id
  const last = await transaction.verdict.aggregate({
    where: { releaseId },
    _max: { sequence: true },
  })
  await transaction.verdict.createMany({
    data: { ...verdict, releaseId, sequence: (last._max.sequence ?? 0) + 1, createdAt: new Date() },
  })

  const { kind, domain, reviewer, model, override, evidenceHash, reason, trialIds } = verdict
  await auditRelease(transaction, loaded, {
    actor,
    action: `verdict.${kind}`,
    details: {
      domain,
      reviewer,
      model,
      override,
      evidenceHash,
      reason: JSON.parse(reason),
      trialIds: JSON.parse(trialIds),
    },
  })
}

async function voidLapsedApprovals(
  transaction: Transaction,
  loaded: LoadedRelease,
  actor: string,
): Promise<LoadedRelease> {
  const approvals = loaded.decision.standing.filter(({ kind }) => kind === 'approve')
  if (approvals.length === 0) return loaded

  const panel = await loadPanel(transaction, loaded.release)
  const lapsed = approvals.filter((approval) => !stillStands(approval, panel))

  for (const approval of lapsed) {
    const reason = JSON.stringify(`${approval.reviewer} no longer reviews ${approval.domain}.`)
    const voided = { ...approval, kind: 'void', override: false, reason, trialIds: '[]' }
    await appendVerdict(transaction, loaded, voided, actor)
  }

  return lapsed.length > 0 ? loadRelease(transaction, loaded.release.id) : loaded
}

async function storeDecision(transaction: Transaction, loaded: LoadedRelease): Promise<void> {
  const { release, attempt, seats, barred, decision } = loaded
  const { state, objection } = decision
  const releaseId = release.id
  const unavailable = `,${[...barred, ...seatedReviewers(decision)].join()},`

  if (state !== release.state || unavailable !== release.unavailable) {
    await transaction.release.updateMany({ where: { id: releaseId }, data: { state, unavailable } })
  }
  if (objection !== attempt.objection) {
    await transaction.releaseAttempt.updateMany({
      where: { releaseId, number: attempt.number },
      data: { objection },
    })
  }
  for (const { position, approval } of decision.seats) {
    const approved = approval !== null
    if (approved === seats[position]?.approved) continue
    await transaction.releaseSeat.updateMany({ where: { releaseId, position }, data: { approved } })
  }
}

/**
 * Decides a release again and stores the result for the lists. Every write that bears on a release
 * ends with this. Unless it was ready and still is, approvals whose authors lost their seat are
 * voided first, so it can never become ready on one of those.
 */
export async function settleRelease(
  transaction: Transaction,
  releaseId: string,
  actor: string,
): Promise<LoadedRelease> {
  const found = await loadRelease(transaction, releaseId)
  const before = found.release.state
  const staysReady = before === 'ready' && found.decision.state === 'ready'
  const loaded = staysReady ? found : await voidLapsedApprovals(transaction, found, actor)
  const { state } = loaded.decision

  await storeDecision(transaction, loaded)
  if (state !== before) {
    const details = { from: before, to: state }
    await auditRelease(transaction, loaded, { actor, action: 'release.state', details })
  }

  return { ...loaded, release: { ...loaded.release, state } }
}
