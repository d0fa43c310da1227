import * as z from 'zod'
import { loadAllowlist } from '@/lib/db/allowed-origins'
import { definitionOf } from '@/lib/db/catalog'
import { summaryOf } from '@/lib/db/runs'
import { checkModels } from '@/lib/engine/plan-run'
import { awaitVacancy, requeueRun } from '@/lib/engine/queue-run'
import { viewRun } from '@/lib/engine/run-view'
import { capField, idField } from './inputs'
import { defineOperation } from './operation'

/** Queues a run's missing trials, and on request its errored ones. A failed trial is never redone. */
export const resumeRun = defineOperation({
  permission: 'run',
  input: z.object({
    runId: idField,
    retryErrors: z.boolean().default(false),
    /** The run's new total, which includes what it has spent. */
    maxCostUsd: capField.optional(),
  }),

  async handler({ database, runner }, { runId, retryErrors, maxCostUsd }) {
    const run = await awaitVacancy(database, runId)
    const capUsd = maxCostUsd ?? run.spendAccount.capUsd

    const { missing, trials } = summaryOf(run)
    if (missing > 0 || (retryErrors && trials.errored > 0) || maxCostUsd !== undefined) {
      await checkModels(definitionOf(run.agent), await loadAllowlist(database.read), capUsd)
    }

    const queued = await requeueRun(database, runId, {
      runner,
      task: retryErrors ? 'retry-errors' : 'execute',
      alongside: (transaction) =>
        transaction.spendAccount.updateMany({
          where: { id: run.spendAccountId },
          data: { capUsd: maxCostUsd },
        }),
    })
    return viewRun(queued)
  },
})
