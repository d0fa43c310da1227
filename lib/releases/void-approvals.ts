import type { Transaction } from '@/lib/db/database'
import { settleRelease } from './settle-release'

/**
 * Voids, for good, the approvals that a user may no longer give, on releases that are not ready.
 * Call it under the users' lock, after their row has changed.
 */
export async function voidApprovals(
  transaction: Transaction,
  { userId, actor }: { userId: string; actor: string },
): Promise<void> {
  const approvals = await transaction.verdict.findMany({
    where: { reviewerId: userId, kind: 'approve', release: { state: { not: 'ready' } } },
    select: { releaseId: true },
    distinct: 'releaseId',
  })

  for (const { releaseId } of approvals) await settleRelease(transaction, releaseId, actor)
}
