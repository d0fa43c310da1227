import * as z from 'zod'
import { hashPassword, LONGEST_PASSWORD, SHORTEST_PASSWORD } from '@/lib/auth/passwords'
import { checkPassword } from '@/lib/auth/sign-in'
import { FIRST_ADMIN_EMAIL, voidFirstLink } from '@/lib/auth/sign-in-links'
import { claimsOf, emailField, USERS } from '@/lib/auth/users'
import { TrialgateError } from '@/lib/common/errors'
import { appendAudit } from '@/lib/db/audit'
import { defineOperation } from './operation'

/** Sets the caller's own password, which ends all their sessions. It returns a new one's claims. */
export const updateAccount = defineOperation({
  permission: 'read',
  input: z.object({
    password: z.string().min(SHORTEST_PASSWORD).max(LONGEST_PASSWORD),
    currentPassword: z.string().default(''),
    /** Only the first admin, whom a link made, chooses their own address. */
    email: emailField.optional(),
  }),

  async handler({ database, actor }, { password, currentPassword, email = actor.name }) {
    if (actor.kind !== 'user' || actor.scopes !== null) {
      throw new TrialgateError('forbidden', 'Sign in to set a password.')
    }
    if (email !== actor.name && actor.name !== FIRST_ADMIN_EMAIL) {
      throw new TrialgateError('forbidden', 'Your address cannot be changed.')
    }

    if (actor.mustConfirmPassword) {
      const known = await checkPassword(database, {
        email: actor.name,
        password: currentPassword,
      })
      if (!known) throw new TrialgateError('invalid_input', 'The current password is wrong.')
    }

    const passwordHash = await hashPassword(password)
    return database.write(USERS, async (transaction) => {
      const owner = await transaction.user.findUnique({ where: { email } })
      if (owner && owner.id !== actor.id)
        throw new TrialgateError('conflict', `${email} is already a user.`)

      const data = { email, passwordHash, sessionEpoch: { increment: 1 } }
      const user = await transaction.user.update({ where: { id: actor.id }, data })
      await voidFirstLink(transaction, user)
      await appendAudit(transaction, {
        actor: actor.name,
        action: 'user.set_password',
        subject: email,
      })
      return claimsOf(user)
    })
  },
})
