import * as z from 'zod'
import { TrialgateError } from '@/lib/common/errors'
import { appendAudit } from '@/lib/db/audit'
import { findRun, runSubject, updateRun } from '@/lib/db/runs'
import { statusOf } from '@/lib/engine/lease'
import { viewRun } from '@/lib/engine/run-view'
import { idField } from './inputs'
import { defineOperation } from './operation'

/** Hides a run from the lists, or brings it back. Its evidence stays. */
export const archiveRun = defineOperation({
  permission: 'run',
  input: z.object({ runId: idField, archived: z.boolean().default(true) }),

  handler: ({ database, actor }, { runId, archived }) =>
    database.write(runSubject(runId), async (transaction) => {
      const status = statusOf(await findRun(transaction, runId))
      if (archived && (status === 'queued' || status === 'running')) {
        throw new TrialgateError('conflict', 'This run is still in progress. Stop it first.')
      }

      await updateRun(transaction, runId, { archivedAt: archived ? new Date() : null })
      await appendAudit(transaction, {
        actor: actor.name,
        action: archived ? 'run.archive' : 'run.unarchive',
        runId,
      })
      return viewRun(transaction, await findRun(transaction, runId))
    }),
})
