import { isDeepStrictEqual } from 'node:util'
import * as z from 'zod'
import { voidFirstLink } from '@/lib/auth/sign-in-links'
import { dutyColumns, emailField, findHolders, findUser, USERS } from '@/lib/auth/users'
import { TrialgateError } from '@/lib/common/errors'
import { appendAudit, type AuditEntry } from '@/lib/db/audit'
import type { Transaction } from '@/lib/db/database'
import { voidApprovals } from '@/lib/releases/void-approvals'
import { defineOperation } from './operation'
import {
  checkServiceAccount,
  domainsField,
  rolesField,
  type UserEntry,
  userEntry,
} from './user-entry'

/** Reactivating a user brings none of these back. */
async function endAccess(transaction: Transaction, userId: string): Promise<void> {
  await transaction.user.update({
    where: { id: userId },
    data: { sessionEpoch: { increment: 1 }, oidcIdentity: null },
  })
  await transaction.signInLink.deleteMany({ where: { userId } })
  await transaction.apiToken.updateMany({
    where: { userId, revokedAt: null },
    data: { revokedAt: new Date() },
  })
}

function describeChanges(
  actor: string,
  before: UserEntry,
  after: UserEntry,
): (AuditEntry | null)[] {
  const about = { actor, subject: after.email }
  const changed = (key: 'roles' | 'domains'): AuditEntry | null =>
    isDeepStrictEqual(before[key], after[key])
      ? null
      : { ...about, action: `user.set_${key}`, details: { from: before[key], to: after[key] } }

  const action = after.active ? 'user.reactivate' : 'user.deactivate'
  return [
    changed('roles'),
    changed('domains'),
    before.active === after.active ? null : { ...about, action },
  ]
}

/** Replaces a user's roles or domains, or deactivates or reactivates them. */
export const updateUser = defineOperation({
  permission: 'administer',
  input: z.object({
    email: emailField,
    roles: rolesField.optional(),
    domains: domainsField.optional(),
    active: z.boolean().optional(),
  }),

  handler: ({ database, actor }, input) =>
    database.write(USERS, async (transaction) => {
      const before = userEntry(await findUser(transaction, input.email))
      const { roles = before.roles, domains = before.domains, active = before.active } = input
      checkServiceAccount(before.model, roles)

      if (before.active && !active) await endAccess(transaction, before.id)
      const data = { active, ...dutyColumns({ roles, domains }) }
      const user = await transaction.user.update({ where: { id: before.id }, data })

      const wasAdmin = before.active && before.roles.includes('admin')
      if (wasAdmin && (await findHolders(transaction, 'admin')).length === 0) {
        throw new TrialgateError(
          'conflict',
          `${user.email} is the last admin. Make someone else an admin first.`,
        )
      }

      await voidFirstLink(transaction, user)

      const after = userEntry(user)
      await appendAudit(transaction, ...describeChanges(actor.name, before, after))
      await voidApprovals(transaction, { userId: user.id, actor: actor.name })
      return after
    }),
})
