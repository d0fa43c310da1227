import * as z from 'zod'
import { issueLink } from '@/lib/auth/sign-in-links'
import { emailField } from '@/lib/auth/users'
import { TrialgateError } from '@/lib/common/errors'
import { defineOperation } from './operation'

export const createSignInLink = defineOperation({
  permission: 'administer',
  input: z.object({ email: emailField }),

  async handler({ database }, { email }) {
    const user = await database.read.user.findUnique({ where: { email } })
    if (!user) {
      throw new TrialgateError(
        'not_found',
        `${email} is not a user. Add them with "trialgate user add".`,
      )
    }

    return { path: await issueLink(database, user.id) }
  },
})
