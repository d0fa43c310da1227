import * as z from 'zod'
import { formatReference } from '@/lib/common/format'
import { appendAudit } from '@/lib/db/audit'
import { CATALOG } from '@/lib/db/catalog'
import { sourceField } from './inputs'
import { defineOperation } from './operation'
import { resolveAgent } from './sources'

/** Ends every go-ahead to attack one version of an agent. A run in progress notices within a second. */
export const revokeAuthorization = defineOperation({
  permission: 'authorize',
  input: z.object({ agent: sourceField }),

  async handler(context, input) {
    const { id: agentId, name, version } = (await resolveAgent(context, input.agent)).row

    await context.database.write(CATALOG, async (transaction) => {
      const now = new Date()
      const where = { agentId, expiresAt: { gt: now } }
      const { count } = await transaction.authorization.updateMany({
        where,
        data: { expiresAt: now },
      })

      const entry = {
        actor: context.actor.name,
        action: 'agent.revoke',
        subject: formatReference({ name, version }),
      }
      await appendAudit(transaction, count > 0 ? entry : null)
    })
    return { agent: { name, version } }
  },
})
