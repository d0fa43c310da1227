import * as z from 'zod'
import { TrialgateError } from '@/lib/common/errors'
import { loadAllowlist } from '@/lib/db/allowed-origins'
import { findAgent, findSuite } from '@/lib/db/catalog'
import { checkModels, costCeiling, planRun } from '@/lib/engine/plan-run'
import { capField, referenceField, repeatsField } from './inputs'
import { defineOperation } from './operation'

/** What a launch would come to, and what would refuse it. */
export const previewRun = defineOperation({
  permission: 'run',
  input: z.object({
    suite: referenceField,
    agent: referenceField,
    repeats: repeatsField.optional(),
    maxCostUsd: capField.optional(),
  }),

  async handler({ database: { read } }, input) {
    const suite = await findSuite(read, input.suite)
    const plan = planRun(suite, await findAgent(read, input.agent), input.repeats)

    let refusal: string | null = null
    try {
      await checkModels(plan.agent, await loadAllowlist(read), input.maxCostUsd ?? null)
    } catch (error) {
      if (!(error instanceof TrialgateError)) throw error
      refusal = error.message
    }

    return {
      cases: suite.caseCount,
      repeats: plan.repeats,
      trials: suite.caseCount * plan.repeats,
      ceilingUsd: await costCeiling(plan),
      refusal,
    }
  },
})
