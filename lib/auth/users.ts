import { randomBytes } from 'node:crypto'
import * as z from 'zod'
import { TrialgateError } from '@/lib/common/errors'
import type { Client, Transaction, UserRow } from '@/lib/db/database'
import { type Role, ROLES, type UserActor } from './permissions'

/** Every write to users, their links and their tokens locks this subject. */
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

/** Domains compare without regard to case, in this form. */
export function domainKey(domain: string): string {
  return domain.trim().normalize('NFC').toLowerCase()
}

export function rolesOf(user: UserRow): Role[] {
  return ROLES.filter((role) => user.roles.split(',').includes(role))
}

export const domainsOf = (user: UserRow): string[] => JSON.parse(user.domains)

export function claimsOf(user: UserRow): SessionClaims {
  return { userId: user.id, epoch: user.sessionEpoch }
}

type Duties = { roles: readonly Role[]; domains: readonly string[] }

export function dutyColumns({ roles, domains }: Duties): { roles: string; domains: string } {
  return {
    roles: ROLES.filter((role) => roles.includes(role)).join(),
    domains: JSON.stringify([...new Set(domains.map(domainKey))].toSorted()),
  }
}

export function createUser(
  transaction: Transaction,
  { email, model, ...duties }: Duties & { email: string; model?: string },
): Promise<UserRow> {
  const id = `user_${randomBytes(8).toString('hex')}`
  return transaction.user.create({ data: { id, email, model, ...dutyColumns(duties) } })
}

export async function findUser(client: Client, email: string): Promise<UserRow> {
  const user = await client.user.findUnique({ where: { email } })
  if (user) return user

  throw new TrialgateError(
    'not_found',
    `${email} is not a user. Add them with "trialgate user add".`,
  )
}

export function demandActive(user: UserRow): void {
  if (!user.active) {
    throw new TrialgateError('conflict', `${user.email} is deactivated. Reactivate them first.`)
  }
}

/** Whether a person has a way in that needs no link. */
export const hasCredentials = (user: UserRow): boolean =>
  user.passwordHash !== null || user.oidcIdentity !== null

/** The active users who hold `role`, from the oldest. */
export function findHolders(client: Client, role: Role): Promise<UserRow[]> {
  return client.user.findMany({
    where: { active: true, roles: { contains: role } },
    orderBy: [{ createdAt: 'asc' }, { id: 'asc' }],
  })
}

export type Reviewer = { id: string; email: string; domains: string[]; model: string | null }

/** Everyone who may give a verdict now. */
export async function findReviewers(client: Client): Promise<Reviewer[]> {
  return (await findHolders(client, 'reviewer')).map((user) => ({
    id: user.id,
    email: user.email,
    domains: domainsOf(user),
    model: user.model,
  }))
}

export function actorOf(user: UserRow): UserActor {
  return {
    kind: 'user',
    id: user.id,
    name: user.email,
    roles: rolesOf(user),
    domains: domainsOf(user),
    model: user.model,
    scopes: null,
    hasCredentials: hasCredentials(user),
    mustConfirmPassword: user.passwordHash !== null,
  }
}

/** The person behind a session, read afresh, or null when the session no longer holds. */
export async function findSessionUser(
  client: Client,
  claims: SessionClaims,
): Promise<UserActor | null> {
  const user = await client.user.findUnique({ where: { id: claims.userId } })
  if (!user?.active || user.sessionEpoch !== claims.epoch) return null

  const justUsedLink = Date.now() - (claims.linkUsedAt ?? 0) < PASSWORD_RESET_MS
  return { ...actorOf(user), ...(justUsedLink && { mustConfirmPassword: false }) }
}
