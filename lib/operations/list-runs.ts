import * as z from 'zod'
import { RUN_RELATIONS } from '@/lib/db/runs'
import { viewRuns } from '@/lib/engine/run-view'
import { GATE_RESULTS } from '@/lib/gate/decide-gate'
import { idField, pageField, referenceField } from './inputs'
import { defineOperation } from './operation'

/** Runs from the newest, with the summaries that were stored when their trials last changed. */
export const listRuns = defineOperation({
  permission: 'read',
  input: z.object({
    gate: z.enum(GATE_RESULTS).optional(),
    agentName: referenceField.optional(),
    suiteName: referenceField.optional(),
    agentId: idField.optional(),
    suiteId: idField.optional(),
    archived: z.boolean().default(false),
    page: pageField,
    pageSize: z.number().int().min(1).max(1_000_000).default(50),
  }),

  async handler({ database: { read } }, input) {
    const { gate, agentId, suiteId, agentName, suiteName, page, pageSize } = input
    const where = {
      gate,
      agentId,
      suiteId,
      ...(agentName !== undefined && { agent: { name: agentName } }),
      ...(suiteName !== undefined && { suite: { name: suiteName } }),
      probeOfRunId: null,
      sweepId: null,
      archivedAt: input.archived ? { not: null } : null,
    }

    const rows = await read.run.findMany({
      where,
      include: RUN_RELATIONS,
      orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
      skip: (page - 1) * pageSize,
      take: pageSize,
    })
    return { runs: await viewRuns(read, rows), total: await read.run.count({ where }), pageSize }
  },
})
