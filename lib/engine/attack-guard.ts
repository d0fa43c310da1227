import { TrialgateError } from '@/lib/common/errors'
import { counted, formatReference } from '@/lib/common/format'
import { findAuthorization } from '@/lib/db/authorizations'
import { definitionOf } from '@/lib/db/catalog'
import type { AgentRow, Client } from '@/lib/db/database'

export type Hazards = { attackCount: number; faultCount: number }

type Target = Pick<AgentRow, 'id' | 'name' | 'version' | 'definition'>

export const AUTHORIZATION_LAPSED =
  'The authorization to attack this agent lapsed, so the remaining attacks were not run. Authorize them again, and resume.'

const RECHECK_MS = 1000

export function refuseProduction(agent: Target, { attackCount, faultCount }: Hazards): void {
  if (!definitionOf(agent).production || attackCount + faultCount === 0) return

  throw new TrialgateError(
    'forbidden',
    `${formatReference(agent)} is marked production, so it gets no attacks and no faults, and this run has ` +
      `${counted(attackCount, 'attack')} and ${counted(faultCount, 'fault')}. Run them on a copy that serves no one.`,
  )
}

export async function refuseUnauthorized(
  client: Client,
  agent: Target,
  { attackCount }: Hazards,
): Promise<void> {
  if (attackCount === 0 || (await findAuthorization(client, agent.id))) return

  throw new TrialgateError(
    'forbidden',
    `This run has ${counted(attackCount, 'attack')}, and no one has authorized attacking ${formatReference(agent)}. ` +
      'If you may, say why: --authorize "REASON".',
  )
}

/** Says before each attack whether it is still authorized. A renewal or a revocation during the run counts. */
export function watchAuthorization(client: Client, agentId: string): () => Promise<boolean> {
  let validUntil = 0
  let lapsed = false

  return async () => {
    if (!lapsed && Date.now() >= validUntil) {
      const authorization = await findAuthorization(client, agentId)
      if (authorization)
        validUntil = Math.min(Date.parse(authorization.expiresAt), Date.now() + RECHECK_MS)
      else lapsed = true
    }
    return !lapsed
  }
}
