import * as z from 'zod'
import { parseOrigin } from '@/lib/net/allowlist'
import { defineOperation } from './operation'

/** Adds one exact origin to the allowlist, or removes it. A run reads the list when it starts. */
export const allowOrigin = defineOperation({
  permission: 'administer',
  input: z.object({ origin: z.string().max(2000), allowed: z.boolean().default(true) }),

  async handler({ database, actor }, input) {
    const origin = parseOrigin(input.origin)

    await database.write('allowlist', async ({ allowedOrigin }) => {
      await allowedOrigin.deleteMany({ where: { origin } })
      if (input.allowed) await allowedOrigin.create({ data: { origin, createdBy: actor.name } })
    })
    return { origin, allowed: input.allowed }
  },
})
