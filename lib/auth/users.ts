import { randomBytes } from 'node:crypto'
import * as z from 'zod'
import type { Client, Transaction, UserRow } from '@/lib/db/database'
import { type Role, ROLES, type UserActor } from './permissions'

/** Every write to users and their links locks this subject. */
export const USERS = 'users'

/** What a session cookie holds. Roles are left out, since they would go stale in it. */
export type SessionClaims = {
  userId: string
  epoch: number
  /** When the session began with a sign-in link, in milliseconds since 1970. */
  linkUsedAt?: number
}

const PASSWORD_RESET_MS = 15 * 60_000

export const emailField = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .regex(/^[^\s@\p{C}]+@[^\s@\p{C}]+$/u, 'Write an address such as name@example.com.')

export function rolesOf(user: UserRow): Role[] {
  return ROLES.filter((role) => user.roles.split(',').includes(role))
}

export function claimsOf(user: UserRow): SessionClaims {
  return { userId: user.id, epoch: user.sessionEpoch }
}

export function createUser(
  transaction: Transaction,
  { email, roles, domains }: { email: string; roles: readonly Role[]; domains: readonly string[] },
): Promise<UserRow> {
  return transaction.user.create({
    data: {
      id: `user_${randomBytes(8).toString('hex')}`,
      email,
      roles: [...new Set(roles)].join(),
      domains: JSON.stringify([...new Set(domains)]),
    },
  })
}

export function findAdmins(client: Client): Promise<UserRow[]> {
  return client.user.findMany({
    where: { roles: { contains: 'admin' } },
    orderBy: { createdAt: 'asc' },
  })
}

/** The person behind a session, read afresh, or null when the session no longer holds. */
export async function findSessionUser(
  client: Client,
  claims: SessionClaims,
): Promise<UserActor | null> {
  const user = await client.user.findUnique({ where: { id: claims.userId } })
  if (user?.sessionEpoch !== claims.epoch) return null

  const hasPassword = user.passwordHash !== null
  const justUsedLink = Date.now() - (claims.linkUsedAt ?? 0) < PASSWORD_RESET_MS

  return {
    kind: 'user',
    id: user.id,
    name: user.email,
    roles: rolesOf(user),
    hasPassword,
    mustConfirmPassword: hasPassword && !justUsedLink,
  }
}
