import * as z from 'zod'
import { appendAudit } from '@/lib/db/audit'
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

  handler: ({ database, actor }, { runId }) =>
    database.write(runSubject(runId), async (transaction) => {
      const run = await findRun(transaction, runId)
      const held = isHeld(run)
      if (!held && !['queued', 'interrupted'].includes(statusOf(run)))
        return viewRun(transaction, run)

      const ended = {
        ...NO_LEASE,
        status: 'stopped',
        haltReason: JSON.stringify(STOPPED_ON_REQUEST),
        finishedAt: new Date(),
      }
      await updateRun(transaction, runId, held ? { stopRequested: true } : ended)
      await appendAudit(transaction, { actor: actor.name, action: 'run.stop', runId })

      return viewRun(transaction, await findRun(transaction, runId))
    }),
})
