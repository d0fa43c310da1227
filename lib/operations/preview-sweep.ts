import { TrialgateError } from '@/lib/common/errors'
import { findAuthorization } from '@/lib/db/authorizations'
import { refuseProduction } from '@/lib/engine/attack-guard'
import { costCeiling } from '@/lib/engine/plan-run'
import { defineOperation } from './operation'
import { clearSweepSpending, planSweep, sweepInput } from './plan-sweep'

/** What a sweep would come to, and what would refuse it. */
export const previewSweep = defineOperation({
  permission: 'run',
  input: sweepInput,

  async handler(context, input) {
    const { read } = context.database
    const sweep = await planSweep(context, input)
    const { caseCount, faultCount, attackCount } = sweep.suite.row

    let capUsd = input.maxCostUsd ?? null
    let refusal: string | null = null
    try {
      for (const { agent } of sweep.rows) refuseProduction(agent.row, sweep.suite.row)
      capUsd = await clearSweepSpending(context, sweep, true)
    } catch (error) {
      if (!(error instanceof TrialgateError)) throw error
      refusal = error.message
    }

    let cents: number | null = 0
    let needsAuthorization = false
    for (const { agent, plan } of sweep.rows) {
      const usd = await costCeiling(plan)
      cents = cents === null || usd === null ? null : cents + Math.round(usd * 100)
      needsAuthorization ||= attackCount > 0 && !(await findAuthorization(read, agent.row.id))
    }

    return {
      rows: sweep.rows.map(({ label, composition }) => ({ label, composition })),
      cases: caseCount,
      repeats: sweep.rows[0]?.plan.repeats ?? 0,
      probes: faultCount,
      trials: sweep.trials,
      needsAuthorization,
      ceilingUsd: cents === null ? null : cents / 100,
      capUsd,
      refusal,
    }
  },
})
