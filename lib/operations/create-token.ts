import * as z from 'zod'
import { type Actor, demand, grantedTo, PERMISSIONS } from '@/lib/auth/permissions'
import { TOKEN_DAYS } from '@/lib/auth/lifetimes'
import { issueToken } from '@/lib/auth/tokens'
import { demandActive, emailField, findUser, rolesOf, USERS } from '@/lib/auth/users'
import { TrialgateError } from '@/lib/common/errors'
import { appendAudit } from '@/lib/db/audit'
import type { UserRow } from '@/lib/db/database'
import { labelField } from '@/lib/suites/fields'
import { defineOperation } from './operation'

/** A token acts in its owner's name, so in the dashboard nobody gets one for another person. */
function demandMayIssue(actor: Actor, owner: UserRow): void {
  if (actor.kind === 'local' || actor.id === owner.id || owner.model !== null) return
  throw new TrialgateError('forbidden', `Only ${owner.email} can create their own tokens.`)
}

/** Gives the token itself, this once. */
export const createToken = defineOperation({
  permission: 'read',
  input: z.object({
    email: emailField,
    /** What it is for. */
    name: labelField.default('unnamed'),
    /** By default, all that its owner may do today. A role that they gain later does not widen it. */
    scopes: z.array(z.enum(PERMISSIONS)).min(1, 'Give at least one scope.').optional(),
    days: z.number().int().min(1).max(TOKEN_DAYS.most).default(TOKEN_DAYS.usual),
  }),

  async handler({ database, actor }, { email, name, days, scopes: asked }) {
    if (email !== actor.name) demand(actor, 'administer', 'create a token for another account')
    if (actor.kind === 'user' && actor.scopes !== null) {
      throw new TrialgateError('forbidden', 'A token cannot create a token. Sign in to do that.')
    }

    return database.write(USERS, async (transaction) => {
      const owner = await findUser(transaction, email)
      demandMayIssue(actor, owner)
      demandActive(owner)

      const granted = grantedTo(rolesOf(owner))
      const beyond = asked?.find((scope) => !granted.includes(scope))
      if (beyond !== undefined) {
        throw new TrialgateError(
          'invalid_input',
          `${email} lacks the permission ${beyond}. They have: ${granted.join(', ')}.`,
        )
      }

      const scopes = granted.filter((scope) => asked?.includes(scope) ?? true)
      const { id, token, expiresAt } = await issueToken(transaction, {
        userId: owner.id,
        name,
        scopes,
        days,
      })
      const details = { id, name, scopes, expiresAt }
      await appendAudit(transaction, {
        actor: actor.name,
        action: 'token.create',
        subject: email,
        details,
      })
      return { token, email, ...details }
    })
  },
})
