import type { Transaction } from '@/lib/db/database'
import { stillStands } from '@/lib/gate/release-routing'
import { loadPanel } from './panel'
import { settleRelease } from './settle-release'

/**
 * Voids, for good, the approvals that a user may no longer give, on releases that are not ready.
 * Call it under the users' lock, after their row has changed.
 */
export async function voidApprovals(
  transaction: Transaction,
  { userId, actor }: { userId: string; actor: string },
): Promise<void> {
  const panel = await loadPanel(transaction)
  const approvals = await transaction.verdict.findMany({
    where: { reviewerId: userId, kind: 'approve', release: { state: { not: 'ready' } } },
    select: { releaseId: true, reviewerId: true, domain: true, basis: true },
  })
  const lapsed = approvals.filter((approval) => !stillStands(approval, panel))

  for (const id of new Set(lapsed.map(({ releaseId }) => releaseId))) {
    await settleRelease(transaction, id, actor)
  }
}
