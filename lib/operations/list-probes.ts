import * as z from 'zod'
import { haltReasonOf, probeOf } from '@/lib/db/runs'
import { decodeTrial } from '@/lib/db/trial-codec'
import { statusOf } from '@/lib/engine/lease'
import { trialProblems } from '@/lib/gate/trial-problems'
import { trustedOutcome } from '@/lib/stats/tallied-trial'
import { idField } from './inputs'
import { defineOperation } from './operation'

const MOST_PROBES = 100

/** The faults that were fired ad hoc at a run, newest first. */
export const listProbes = defineOperation({
  permission: 'read',
  input: z.object({ runId: idField }),

  async handler({ database: { read } }, { runId }) {
    const runs = await read.run.findMany({
      where: { probeOfRunId: runId },
      include: { trials: true },
      orderBy: { createdAt: 'desc' },
      take: MOST_PROBES,
    })

    const probes = runs.map((run) => {
      const [trial] = run.trials.map((row) => decodeTrial(row, run))

      return {
        runId: run.id,
        ...probeOf(run),
        status: statusOf(run),
        trial: trial ? { id: trial.id, outcome: trustedOutcome(trial.outcome, trial.doubt) } : null,
        problem: (trial ? trialProblems(trial)[0] : haltReasonOf(run)) ?? null,
      }
    })
    return { probes }
  },
})
