import { randomBytes } from 'node:crypto'
import { sha256 } from '@/lib/common/hash'
import type { Database } from '@/lib/db/database'
import { claimsOf, createUser, findHolders, type SessionClaims, USERS } from './users'

export const LINK_HOURS = 24

/** The first admin's address until they give their own. */
export const FIRST_ADMIN_EMAIL = 'admin@localhost'

/** Gives the path of a new one-time link, and voids the user's earlier ones. Only its hash is stored. */
export async function issueLink(database: Database, userId: string | null): Promise<string> {
  const token = randomBytes(32).toString('base64url')
  const expiresAt = new Date(Date.now() + LINK_HOURS * 3_600_000)

  await database.write(USERS, async (transaction) => {
    await transaction.signInLink.deleteMany({ where: { userId } })
    await transaction.signInLink.create({ data: { tokenHash: sha256(token), userId, expiresAt } })
  })
  return `/link/${token}`
}

/** A link for an installation whose admins have no password yet, or null once one has. */
export async function issueFirstLink(database: Database): Promise<string | null> {
  const admins = await findHolders(database.read, 'admin')
  if (admins.some((admin) => admin.passwordHash !== null)) return null

  // A link that `user link` made for this admin must outlive a restart, so this one names no user.
  return issueLink(database, null)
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
    if (link.user) return { ...claimsOf(link.user), linkUsedAt: Date.now() }

    const admins = await findHolders(transaction, 'admin')
    if (admins.some((admin) => admin.passwordHash !== null)) return null

    const firstAdmin = { email: FIRST_ADMIN_EMAIL, roles: ['admin'], domains: [] } as const
    return claimsOf(admins[0] ?? (await createUser(transaction, firstAdmin)))
  })
}
