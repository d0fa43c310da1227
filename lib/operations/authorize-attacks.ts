import { appendAudit } from '@/lib/db/audit'
import { findAuthorization } from '@/lib/db/authorizations'
import { CATALOG } from '@/lib/db/catalog'
import { clearHazards, goAheadField } from './go-ahead'
import { sourceField } from './inputs'
import { defineOperation } from './operation'
import { resolveAgent } from './sources'

/** Records the caller's go-ahead to attack one version of an agent. */
export const authorizeAttacks = defineOperation({
  permission: 'authorize',
  input: goAheadField.extend({ agent: sourceField }),

  async handler(context, { agent: source, ...goAhead }) {
    const { row, save } = await resolveAgent(context, source)
    const record = await clearHazards(context, row, { attackCount: 1, faultCount: 0 }, goAhead)

    return context.database.write(CATALOG, async (transaction) => {
      await appendAudit(transaction, await save(transaction), await record(transaction))

      return {
        agent: { name: row.name, version: row.version },
        ...(await findAuthorization(transaction, row.id)),
      }
    })
  },
})
