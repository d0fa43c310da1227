import type { Actor } from '@/lib/auth/permissions'
import type { Transaction } from '@/lib/db/database'
import { type LoadedRelease, loadRelease, RELEASES, verifiedHashOf } from './load-release'
import { planAttempt } from './plan-attempt'
import { settleRelease } from './settle-release'
import { startAttempt } from './start-attempt'

/** Who the audit chain names for a change that followed from the evidence alone. */
export const BY_ITSELF = 'trialgate'

/** Where no attempt may start, changed evidence leaves the release blocked. */
async function startRescoredAttempt(
  transaction: Transaction,
  open: LoadedRelease,
  actor: Actor,
): Promise<void> {
  const { release, run, seats } = open
  if (!release.latest || run.suite.name !== release.suiteName) return

  const plan = await planAttempt(transaction, run, { demo: release.demo, earlier: seats })
  if (plan.obstacle !== null) return
  await startAttempt(transaction, { run, plan, open, actor, note: 'The run was rescored.' })
}

/** An attempt that a rescoring started gets its evidence once, when the rescoring is complete. */
async function bindEvidence(
  transaction: Transaction,
  { attempt, run }: LoadedRelease,
): Promise<void> {
  if (run.suiteId !== attempt.suiteId || run.gate === 'incomplete') return

  await transaction.releaseAttempt.updateMany({
    where: { releaseId: attempt.releaseId, number: attempt.number, evidenceHash: null },
    data: { evidenceHash: verifiedHashOf(run) },
  })
}

/**
 * Brings the releases of these runs into line with them. Call it once in every transaction that
 * changes a finished run's result: after the writes to runs, and before the audit event.
 */
export async function followRuns(
  transaction: Transaction,
  runIds: readonly string[],
  rescoredBy?: Actor,
): Promise<void> {
  // Before looking, or a release that is being opened on the old result would be missed.
  await transaction.lock(RELEASES)
  const where = { runId: { in: [...runIds] } }
  const releaseIds = new Set([
    ...(await transaction.release.findMany({ where })).map(({ id }) => id),
    ...(await transaction.companionRun.findMany({ where })).map(({ releaseId }) => releaseId),
  ])

  for (const id of releaseIds) {
    const loaded = await loadRelease(transaction, id)

    const { id: runId, status, task } = loaded.run
    const queuedForRescoring = runIds.includes(runId) && status === 'queued' && task === 'rescore'

    if (rescoredBy && queuedForRescoring)
      await startRescoredAttempt(transaction, loaded, rescoredBy)
    else await bindEvidence(transaction, loaded)
    await settleRelease(transaction, id, rescoredBy?.name ?? BY_ITSELF)
  }
}
