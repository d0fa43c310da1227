import * as z from 'zod'
import { TrialgateError } from '@/lib/common/errors'
import { appendAudit } from '@/lib/db/audit'
import { DEFAULT_ORIGINS, originsFromEnvironment, parseOrigin } from '@/lib/net/allowlist'
import { defineOperation } from './operation'

function refuseRemoval(origin: string): void {
  if (DEFAULT_ORIGINS.has(origin)) {
    throw new TrialgateError('conflict', `${origin} is built in, and stays on the allowlist.`)
  }
  if (originsFromEnvironment().includes(origin)) {
    throw new TrialgateError('conflict', `${origin} is in TRIALGATE_ALLOW. Remove it there.`)
  }
}

/** Adds one exact origin to the allowlist, or removes it. A run reads the list when it starts. */
export const allowOrigin = defineOperation({
  permission: 'administer',
  input: z.object({ origin: z.string().max(2000), allowed: z.boolean().default(true) }),

  async handler({ database, actor }, { allowed, ...input }) {
    const origin = parseOrigin(input.origin)

    await database.write('allowlist', async (transaction) => {
      const { allowedOrigin } = transaction
      const stored = (await allowedOrigin.findUnique({ where: { origin } })) !== null
      if (!allowed && !stored) refuseRemoval(origin)
      if (allowed === stored) return

      if (allowed) await allowedOrigin.create({ data: { origin, createdBy: actor.name } })
      else await allowedOrigin.delete({ where: { origin } })

      const action = allowed ? 'allowlist.add' : 'allowlist.remove'
      await appendAudit(transaction, { actor: actor.name, action, subject: origin })
    })
    return { origin, allowed }
  },
})
