import * as z from 'zod'
import { FIRST_ADMIN_EMAIL } from '@/lib/auth/sign-in-links'
import { createUser, emailField, USERS } from '@/lib/auth/users'
import { TrialgateError } from '@/lib/common/errors'
import { appendAudit } from '@/lib/db/audit'
import { labelField } from '@/lib/suites/fields'
import { defineOperation } from './operation'
import { checkServiceAccount, domainsField, rolesField, userEntry } from './user-entry'

/** Adds a person, who first signs in by a link or OpenID Connect, or a reviewing model. */
export const addUser = defineOperation({
  permission: 'administer',
  input: z.object({
    email: emailField,
    roles: rolesField,
    domains: domainsField.default([]),
    /** Makes it the service account of this reviewing model. */
    model: labelField.optional(),
  }),

  async handler({ database, actor }, input) {
    checkServiceAccount(input.model, input.roles)
    if (input.email === FIRST_ADMIN_EMAIL && !input.roles.includes('admin')) {
      throw new TrialgateError('invalid_input', `${input.email} is kept for the first admin.`)
    }

    return database.write(USERS, async (transaction) => {
      if (await transaction.user.findUnique({ where: { email: input.email } })) {
        throw new TrialgateError('conflict', `${input.email} is already a user.`)
      }

      const user = userEntry(await createUser(transaction, input))
      await appendAudit(transaction, {
        actor: actor.name,
        action: 'user.add',
        subject: user.email,
        details: { roles: user.roles, domains: user.domains, model: input.model },
      })
      return user
    })
  },
})
