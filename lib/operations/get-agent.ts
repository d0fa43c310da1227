import * as z from 'zod'
import { TrialgateError } from '@/lib/common/errors'
import { findAuthorization } from '@/lib/db/authorizations'
import { definitionOf } from '@/lib/db/catalog'
import { catalogEntry } from './catalog-entry'
import { idField } from './inputs'
import { defineOperation } from './operation'

export const getAgent = defineOperation({
  permission: 'read',
  input: z.object({ agentId: idField }),

  async handler({ database }, { agentId }) {
    const row = await database.read.agent.findUnique({ where: { id: agentId } })
    if (!row) throw new TrialgateError('not_found', 'There is no such agent.')

    const block = await database.read.agentBlock.findFirst({
      where: { behaviourHash: row.behaviourHash },
    })

    return {
      ...catalogEntry(row),
      definition: definitionOf(row),
      authorization: await findAuthorization(database.read, agentId),
      block: block && { runId: block.runId, reason: String(JSON.parse(block.reason)) },
    }
  },
})
