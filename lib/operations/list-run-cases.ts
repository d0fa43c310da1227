import * as z from 'zod'
import { clip } from '@/lib/common/format'
import { filterCases } from '@/lib/db/case-grid'
import { findRun } from '@/lib/db/runs'
import { decodeTrial } from '@/lib/db/trial-codec'
import { trialProblems } from '@/lib/gate/trial-problems'
import { DIMENSIONS } from '@/lib/scoring/scorers'
import { trustedOutcome } from '@/lib/stats/run-tally'
import { DEFAULT_DOMAIN } from '@/lib/suites/defaults'
import { trialId } from '@/lib/suites/manifest'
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
    search: searchField.optional(),
    page: pageField,
  }),

  async handler({ database: { read } }, { runId, page, ...filter }) {
    const run = await findRun(read, runId)
    const pageSize = Math.max(1, Math.min(MOST_CASES, Math.floor(MOST_TRIALS / run.repeats)))
    const positions = await filterCases(read, run, filter)
    const { cases, total } = await pageCases(read, run.suite, positions, { page, pageSize })

    const idsOf = (caseId: string): string[] =>
      Array.from({ length: run.repeats }, (_, index) => trialId(runId, caseId, index + 1))
    const rows = await read.trial.findMany({
      where: { id: { in: cases.flatMap(({ id }) => idsOf(id)) } },
    })
    const stored = new Map(rows.map((row) => [row.id, decodeTrial(row, run)]))

    const grid = cases.map(({ id, domain = DEFAULT_DOMAIN, prompt }) => {
      const trials = idsOf(id).map((key) => stored.get(key))
      const problem = trials.flatMap((trial) => (trial ? trialProblems(trial) : []))[0]

      return {
        id,
        domain,
        prompt: clip(prompt, 200),
        problem: problem ? clip(problem, 200) : null,
        /** By repeat. Null where there is no result yet. */
        trials: trials.map((trial) =>
          trial ? { id: trial.id, outcome: trustedOutcome(trial.outcome, trial.doubt) } : null,
        ),
      }
    })

    return { cases: grid, total, pageSize }
  },
})
