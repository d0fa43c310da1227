import * as z from 'zod'
import { archiveRun } from './archive-run'
import { defineOperation } from './operation'

export const archiveDemo = defineOperation({
  permission: 'run',
  input: z.object({}),

  async handler(context) {
    const runs = await context.database.read.run.findMany({
      where: { demo: true, archivedAt: null, probeOfRunId: null },
      select: { id: true },
    })
    for (const { id } of runs) await archiveRun(context, { runId: id })

    return { archived: runs.length }
  },
})
