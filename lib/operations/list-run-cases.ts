import * as z from 'zod'
import { clip } from '@/lib/common/format'
import { filterCases } from '@/lib/db/case-grid'
import { findRun } from '@/lib/db/runs'
import { decodeTrial } from '@/lib/db/trial-codec'
import { trialProblems } from '@/lib/gate/trial-problems'
import { DIMENSIONS } from '@/lib/scoring/scorers'
import { trustedOutcome } from '@/lib/stats/tallied-trial'
import { DEFAULT_DOMAIN } from '@/lib/suites/defaults'
import { faultName } from '@/lib/suites/faults'
import { trialsOfCase } from '@/lib/suites/manifest'
import { OUTCOMES } from '@/lib/trace/scores'
import { idField, pageField, searchField } from './inputs'
import { defineOperation } from './operation'
import { pageCases } from './page-cases'

const MOST_CASES = 50
const MOST_TRIALS = 900

/** A page of a run's grid: its cases, each with a cell for every repeat. It reads no traces. */
export const listRunCases = defineOperation({
  permission: 'read',
  input: z.object({
    runId: idField,
    outcome: z.enum(OUTCOMES).optional(),
    /** Keeps the cases with a trial that failed on it. */
    dimension: z.enum(DIMENSIONS).optional(),
    /** Keeps the cases with a finding of this cause. */
    cause: searchField.optional(),
    /** Keeps the attacks of this variant. */
    attack: searchField.optional(),
    search: searchField.optional(),
    page: pageField,
  }),

  async handler({ database: { read } }, { runId, page, ...filter }) {
    const run = await findRun(read, runId)
    const pageSize = Math.max(1, Math.min(MOST_CASES, Math.floor(MOST_TRIALS / run.repeats)))
    const positions = await filterCases(read, run, filter)
    const { cases, total } = await pageCases(read, run.suite, positions, { page, pageSize })

    const planned = cases.map((testCase, index) => trialsOfCase(run, testCase, index))
    const rows = await read.trial.findMany({
      where: { id: { in: planned.flat().map(({ id }) => id) } },
    })
    const stored = new Map(rows.map((row) => [row.id, decodeTrial(row, run)]))

    const grid = cases.map(({ id, domain = DEFAULT_DOMAIN, prompt }, index) => {
      const cells = (planned[index] ?? []).map((place) => ({ place, trial: stored.get(place.id) }))
      const [problem] = cells.flatMap(({ trial }) => (trial ? trialProblems(trial) : []))

      return {
        id,
        domain,
        prompt: clip(prompt, 200),
        problem: problem ? clip(problem, 200) : null,
        /** The repeats, then the fault probes. The outcome is null where there is no result yet. */
        trials: cells.map(({ place, trial }) => ({
          id: place.id,
          repeat: place.repeat,
          fault: place.fault && faultName(place.fault),
          outcome: trial ? trustedOutcome(trial.outcome, trial.doubt) : null,
        })),
      }
    })

    return { cases: grid, total, pageSize }
  },
})
