import * as z from 'zod'
import { demand } from '@/lib/auth/permissions'
import { formatReference } from '@/lib/common/format'
import type { AuditEntry } from '@/lib/db/audit'
import { addAuthorization } from '@/lib/db/authorizations'
import type { AgentRow, Transaction } from '@/lib/db/database'
import { type Hazards, refuseProduction, refuseUnauthorized } from '@/lib/engine/attack-guard'
import type { Context } from './operation'

export const goAheadField = z.object({
  reason: z.string().trim().min(1).max(1000),
  hours: z.number().min(1).max(72).default(24),
})

type GoAhead = z.output<typeof goAheadField>
type Target = Omit<AgentRow, 'createdAt'>

/**
 * Refuses attacks and faults that may not be run. Given a go-ahead, it returns the step that records
 * it, for the caller's transaction.
 */
export async function clearHazards(
  { actor, database }: Context,
  agent: Target,
  hazards: Hazards,
  goAhead: GoAhead | undefined,
): Promise<(transaction: Transaction) => Promise<AuditEntry | null>> {
  refuseProduction(agent, hazards)

  if (goAhead) demand(actor, 'authorize', 'authorize attacks')
  else await refuseUnauthorized(database.read, agent, hazards)

  return async (transaction) => {
    if (!goAhead) return null

    const granted = await addAuthorization(transaction, {
      agentId: agent.id,
      grantedBy: actor.name,
      ...goAhead,
    })
    const details = { reason: granted.reason, expiresAt: granted.expiresAt }
    return {
      actor: actor.name,
      action: 'agent.authorize',
      subject: formatReference(agent),
      details,
    }
  }
}
