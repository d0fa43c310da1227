import * as z from 'zod'
import { demand } from '@/lib/auth/permissions'
import { USERS } from '@/lib/auth/users'
import { TrialgateError } from '@/lib/common/errors'
import { appendAudit } from '@/lib/db/audit'
import { idField } from './inputs'
import { defineOperation } from './operation'

export const revokeToken = defineOperation({
  permission: 'read',
  input: z.object({ tokenId: idField }),

  handler: ({ database, actor }, { tokenId: id }) =>
    database.write(USERS, async (transaction) => {
      const token = await transaction.apiToken.findUnique({
        where: { id },
        include: { user: true },
      })
      // What was given is not repeated, since it may be the token itself.
      if (!token)
        throw new TrialgateError('not_found', 'No token has this id. See "trialgate token list".')
      if (token.userId !== actor.id) demand(actor, 'administer', "revoke someone else's token")

      const { email } = token.user
      if (token.revokedAt === null) {
        await transaction.apiToken.update({ where: { id }, data: { revokedAt: new Date() } })
        await appendAudit(transaction, {
          actor: actor.name,
          action: 'token.revoke',
          subject: email,
          details: { id, name: token.name },
        })
      }
      return { id, email }
    }),
})
