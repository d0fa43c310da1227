import * as z from 'zod'
import { issueLink } from '@/lib/auth/sign-in-links'
import { demandActive, emailField, findUser, USERS } from '@/lib/auth/users'
import { TrialgateError } from '@/lib/common/errors'
import { defineOperation } from './operation'

export const createSignInLink = defineOperation({
  permission: 'administer',
  input: z.object({ email: emailField }),

  handler: ({ database, actor }, { email }) =>
    database.write(USERS, async (transaction) => {
      const user = await findUser(transaction, email)
      demandActive(user)
      if (user.model !== null) {
        throw new TrialgateError(
          'invalid_input',
          `${email} is a service account, which cannot sign in. Create a token for it.`,
        )
      }

      return { path: await issueLink(transaction, user, actor.name) }
    }),
})
