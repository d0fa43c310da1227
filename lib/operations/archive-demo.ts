import * as z from 'zod'
import { archiveRun } from './archive-run'
import { defineOperation } from './operation'
import { updateSweep } from './update-sweep'

export const archiveDemo = defineOperation({
  permission: 'run',
  input: z.object({}),

  async handler(context) {
    const runs = await context.database.read.run.findMany({
      where: { demo: true, archivedAt: null, probeOfRunId: null, sweepId: null },
      select: { id: true },
    })
    for (const { id } of runs) await archiveRun(context, { runId: id })

    const sweeps = await context.database.read.sweep.findMany({
      where: { demo: true, archivedAt: null },
      select: { id: true },
    })
    for (const { id } of sweeps) await updateSweep(context, { sweepId: id, archived: true })

    return { archived: runs.length }
  },
})
