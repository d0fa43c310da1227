import { randomBytes } from 'node:crypto'
import { sha256 } from '@/lib/common/hash'
import { appendAudit } from '@/lib/db/audit'
import type { Database, Transaction, UserRow } from '@/lib/db/database'
import { LINK_HOURS } from './lifetimes'
import { LOCAL_ACTOR } from './permissions'
import { signInEntry } from './sign-in'
import {
  claimsOf,
  createUser,
  findHolders,
  hasCredentials,
  rolesOf,
  type SessionClaims,
  USERS,
} from './users'

/** The first admin's address until they give their own. */
export const FIRST_ADMIN_EMAIL = 'admin@localhost'

/** Gives the path of a new one-time link, and voids the user's earlier ones. Only its hash is stored. */
export async function issueLink(
  transaction: Transaction,
  user: UserRow | null,
  actor: string,
): Promise<string> {
  const token = randomBytes(32).toString('base64url')
  const expiresAt = new Date(Date.now() + LINK_HOURS * 3_600_000)
  const userId = user?.id ?? null

  await transaction.signInLink.deleteMany({ where: { userId } })
  await transaction.signInLink.create({ data: { tokenHash: sha256(token), userId, expiresAt } })
  await appendAudit(transaction, {
    actor,
    action: 'link.create',
    subject: user?.email ?? 'the first admin',
  })
  return `/link/${token}`
}

/** A link for an installation that no admin can sign in to without one, or else null. */
export function issueFirstLink(database: Database): Promise<string | null> {
  return database.write(USERS, async (transaction) => {
    if ((await findHolders(transaction, 'admin')).some(hasCredentials)) return null

    // A link that `user link` made for this admin must outlive a restart, so this one names no user.
    return issueLink(transaction, null, LOCAL_ACTOR.name)
  })
}

/**
 * Call it when `user` has gained credentials or a role. The first link must be gone for good once an
 * admin can sign in, or it would work again if that admin were later removed.
 */
export async function voidFirstLink(transaction: Transaction, user: UserRow): Promise<void> {
  if (rolesOf(user).includes('admin') && hasCredentials(user)) {
    await transaction.signInLink.deleteMany({ where: { userId: null } })
  }
}

async function findFirstAdmin(transaction: Transaction): Promise<UserRow> {
  const [oldest] = await findHolders(transaction, 'admin')
  if (oldest) return oldest

  const duties = { roles: ['admin'], domains: [] } as const
  const admin = await createUser(transaction, { email: FIRST_ADMIN_EMAIL, ...duties })
  await appendAudit(transaction, {
    actor: admin.email,
    action: 'user.add',
    subject: admin.email,
    details: duties,
  })
  return admin
}

/** Uses a link up. Null when it is unknown, used or expired. */
export async function redeemLink(database: Database, token: string): Promise<SessionClaims | null> {
  const where = { tokenHash: sha256(token) }
  // A stranger's guess should not get to take the write lock.
  if (!(await database.read.signInLink.findUnique({ where }))) return null

  return database.write(USERS, async (transaction) => {
    const link = await transaction.signInLink.findUnique({ where, include: { user: true } })
    await transaction.signInLink.deleteMany({ where })
    if (!link || link.expiresAt < new Date()) return null

    const user = link.user ?? (await findFirstAdmin(transaction))
    await appendAudit(transaction, signInEntry(user, 'link'))
    return { ...claimsOf(user), ...(link.user && { linkUsedAt: Date.now() }) }
  })
}
