import * as z from 'zod'
import { ROLES } from '@/lib/auth/permissions'
import { createUser, emailField, rolesOf, USERS } from '@/lib/auth/users'
import { TrialgateError } from '@/lib/common/errors'
import { labelField } from '@/lib/suites/fields'
import { defineOperation } from './operation'

/** Adds a person with no password. They first sign in by a link. */
export const addUser = defineOperation({
  permission: 'administer',
  input: z.object({
    email: emailField,
    roles: z.array(z.enum(ROLES)).min(1),
    domains: z.array(labelField).default([]),
    /** Makes it the service account of this reviewing model. */
    model: labelField.optional(),
  }),

  handler: ({ database }, input) =>
    database.write(USERS, async (transaction) => {
      if (await transaction.user.findUnique({ where: { email: input.email } })) {
        throw new TrialgateError('conflict', `${input.email} is already a user.`)
      }

      const user = await createUser(transaction, input)
      return { id: user.id, email: user.email, roles: rolesOf(user), domains: input.domains }
    }),
})
