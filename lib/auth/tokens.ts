import { randomBytes } from 'node:crypto'
import { sha256 } from '@/lib/common/hash'
import type { Client, Transaction } from '@/lib/db/database'
import { type Permission, PERMISSIONS, type UserActor } from './permissions'
import { actorOf } from './users'

export function scopesOf(token: { scopes: string }): Permission[] {
  return PERMISSIONS.filter((permission) => token.scopes.split(',').includes(permission))
}

/** Only the token's hash is stored, so this is the one time that it can be shown. */
export async function issueToken(
  transaction: Transaction,
  grant: { userId: string; name: string; scopes: readonly Permission[]; days: number },
): Promise<{ id: string; token: string; expiresAt: string }> {
  const { userId, name, scopes, days } = grant
  const id = `token_${randomBytes(6).toString('hex')}`
  const token = `tgt_${randomBytes(32).toString('hex')}`
  const expiresAt = new Date(Date.now() + days * 86_400_000)

  await transaction.apiToken.create({
    data: { id, tokenHash: sha256(token), userId, name, scopes: scopes.join(), expiresAt },
  })
  return { id, token, expiresAt: expiresAt.toISOString() }
}

/** The owner of a token, read afresh, or null when the token no longer holds. */
export async function findTokenUser(client: Client, token: string): Promise<UserActor | null> {
  const found = await client.apiToken.findUnique({
    where: { tokenHash: sha256(token) },
    include: { user: true },
  })
  if (!found?.user.active || found.revokedAt || found.expiresAt <= new Date()) return null

  return { ...actorOf(found.user), scopes: scopesOf(found) }
}
