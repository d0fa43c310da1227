import * as z from 'zod'
import { TrialgateError } from '@/lib/common/errors'
import { appendAudit } from '@/lib/db/audit'
import { defineOperation } from './operation'
import { ADDED_PROVIDERS, providerNameField } from './provider-name'

/** New agents can no longer name it. To stop those that did, take its origin off the allowlist. */
export const removeProvider = defineOperation({
  permission: 'administer',
  input: z.object({ name: providerNameField }),

  handler: ({ database, actor }, { name }) =>
    database.write(ADDED_PROVIDERS, async (transaction) => {
      const { count } = await transaction.provider.deleteMany({ where: { name } })
      if (count === 0) throw new TrialgateError('not_found', `No provider was added as "${name}".`)

      await appendAudit(transaction, {
        actor: actor.name,
        action: 'provider.remove',
        subject: name,
      })
      return { name }
    }),
})
