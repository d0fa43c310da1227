import { randomBytes } from 'node:crypto'
import type { Client, Transaction } from './database'

export type Authorization = { grantedBy: string; reason: string; expiresAt: string }

/** The go-ahead to attack an agent version that lasts longest, or null when none holds now. */
export async function findAuthorization(
  client: Client,
  agentId: string,
): Promise<Authorization | null> {
  const row = await client.authorization.findFirst({
    where: { agentId, expiresAt: { gt: new Date() } },
    orderBy: { expiresAt: 'desc' },
  })

  return (
    row && {
      grantedBy: row.grantedBy,
      reason: JSON.parse(row.reason),
      expiresAt: row.expiresAt.toISOString(),
    }
  )
}

export async function addAuthorization(
  transaction: Transaction,
  {
    agentId,
    grantedBy,
    reason,
    hours,
  }: { agentId: string; grantedBy: string; reason: string; hours: number },
): Promise<Authorization> {
  const expiresAt = new Date(Date.now() + hours * 3_600_000)
  const id = `auth_${randomBytes(8).toString('hex')}`
  await transaction.authorization.createMany({
    data: { id, agentId, grantedBy, reason: JSON.stringify(reason), expiresAt },
  })

  return { grantedBy, reason, expiresAt: expiresAt.toISOString() }
}
