import * as z from 'zod'
import { findRun, runSubject, updateRun } from '@/lib/db/runs'
import { isHeld, NO_LEASE, statusOf } from '@/lib/engine/lease'
import { viewRun } from '@/lib/engine/run-view'
import { STOPPED_ON_REQUEST } from '@/lib/engine/run-control'
import { idField } from './inputs'
import { defineOperation } from './operation'

/** Asks whichever process holds a run to stop. A run that has ended is left as it is. */
export const stopRun = defineOperation({
  permission: 'run',
  input: z.object({ runId: idField }),

  handler: ({ database }, { runId }) =>
    database.write(runSubject(runId), async (transaction) => {
      const run = await findRun(transaction, runId)

      if (isHeld(run)) {
        await updateRun(transaction, runId, { stopRequested: true })
      } else if (['queued', 'interrupted'].includes(statusOf(run))) {
        await updateRun(transaction, runId, {
          ...NO_LEASE,
          status: 'stopped',
          haltReason: JSON.stringify(STOPPED_ON_REQUEST),
          finishedAt: new Date(),
        })
      }

      return viewRun(await findRun(transaction, runId))
    }),
})
