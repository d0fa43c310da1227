import * as z from 'zod'
import { TrialgateError } from '@/lib/common/errors'
import { caseOf } from '@/lib/db/catalog'
import { checkTrial } from '@/lib/db/read-trials'
import { decodeTrace } from '@/lib/db/trial-codec'
import { verifyRun } from '@/lib/engine/summarize-run'
import { trustedOutcome } from '@/lib/stats/run-tally'
import { idField } from './inputs'
import { defineOperation } from './operation'

/** One trial with its trace and its case. A damaged trial has no trace to show. */
export const getTrial = defineOperation({
  permission: 'read',
  input: z.object({ trialId: idField }),

  async handler({ database }, { trialId }) {
    const row = await database.read.trial.findUnique({
      where: { id: trialId },
      include: { trace: true, run: { select: { id: true, scoringId: true, suiteId: true } } },
    })
    if (!row) throw new TrialgateError('not_found', 'This trial has no result yet.')

    const { trial, trace, flagOutdated } = checkTrial(row, row.run)
    // Damage that one trial shows must reach the run's gate too.
    if (flagOutdated) await verifyRun(database, row.runId)

    const stored = await database.read.suiteCase.findUnique({
      where: { suiteId_position: { suiteId: row.run.suiteId, position: trial.caseIndex } },
    })
    const testCase = stored && caseOf(stored)

    return {
      ...trial,
      outcome: trustedOutcome(trial.outcome, trial.doubt),
      expect: testCase?.id === trial.caseId ? testCase.expect : null,
      trace: trace && decodeTrace(trace),
    }
  },
})
