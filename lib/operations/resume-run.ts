import * as z from 'zod'
import { TrialgateError } from '@/lib/common/errors'
import { definitionOf } from '@/lib/db/catalog'
import { summaryOf } from '@/lib/db/runs'
import { footingOf } from '@/lib/engine/create-run'
import { awaitVacancy, requeueRun } from '@/lib/engine/queue-run'
import { viewRun } from '@/lib/engine/run-view'
import { clearHazards, goAheadField } from './go-ahead'
import { capField, idField } from './inputs'
import { defineOperation } from './operation'
import { clearSpending } from './preflight'

const NO_HAZARDS = { attackCount: 0, faultCount: 0 }

/** Queues a run's missing trials, and on request its errored ones. A failed trial is never redone. */
export const resumeRun = defineOperation({
  permission: 'run',
  input: z.object({
    runId: idField,
    retryErrors: z.boolean().default(false),
    /** The run's new total, which includes what it has spent. */
    maxCostUsd: capField.optional(),
    authorize: goAheadField.optional(),
  }),

  async handler(context, { runId, retryErrors, maxCostUsd, authorize }) {
    const { database, actor, runner } = context
    const run = await awaitVacancy(database, runId)
    const { missing, trials } = summaryOf(run)
    const hasWork = missing > 0 || (retryErrors && trials.errored > 0)

    if (hasWork && footingOf(run.suite).worldVersion !== run.worldVersion) {
      throw new TrialgateError(
        'conflict',
        "This run's world has changed since it began. Start a new run.",
      )
    }

    // A probe's one trial is checked for authorization when it is about to run.
    const hazards = hasWork && run.probe === null ? run.suite : NO_HAZARDS
    const recordGoAhead = await clearHazards(context, run.agent, hazards, authorize)
    const spending = { askedUsd: maxCostUsd, currentUsd: run.spendAccount.capUsd }
    const capUsd =
      hasWork || maxCostUsd !== undefined
        ? await clearSpending(context, definitionOf(run.agent), spending)
        : spending.currentUsd

    const queued = await requeueRun(database, runId, {
      actor,
      runner,
      task: retryErrors ? 'retry-errors' : 'execute',
      details: { retryErrors, capUsd },
      async alongside(transaction) {
        await transaction.spendAccount.updateMany({
          where: { id: run.spendAccountId },
          data: { capUsd },
        })
        return recordGoAhead(transaction)
      },
    })
    return viewRun(database.read, queued)
  },
})
