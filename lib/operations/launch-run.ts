import { randomBytes } from 'node:crypto'
import * as z from 'zod'
import { loadAllowlist } from '@/lib/db/allowed-origins'
import { CATALOG } from '@/lib/db/catalog'
import { findRun, summaryColumns } from '@/lib/db/runs'
import { checkModels, DEFAULT_CONCURRENCY, planRun } from '@/lib/engine/plan-run'
import { queuedFor } from '@/lib/engine/queue-run'
import { viewRun } from '@/lib/engine/run-view'
import { emptyTally, summarizeRun } from '@/lib/engine/summarize-run'
import { scoringIdFor } from '@/lib/scoring/score-trace'
import { capField, concurrencyField, repeatsField, sourceField } from './inputs'
import { defineOperation } from './operation'
import { resolveAgent, resolveSuite } from './sources'

/** Queues a run. Files are registered in the same write, so a refusal leaves nothing behind. */
export const launchRun = defineOperation({
  permission: 'run',
  input: z.object({
    suite: sourceField,
    agent: sourceField,
    repeats: repeatsField.optional(),
    concurrency: concurrencyField.default(DEFAULT_CONCURRENCY),
    maxCostUsd: capField.optional(),
    demo: z.boolean().default(false),
  }),

  async handler(context, input) {
    const { database, actor, runner } = context
    const agent = await resolveAgent(context, input.agent)
    const suite = await resolveSuite(context, input.suite)
    const capUsd = input.maxCostUsd ?? null

    const plan = planRun(suite.row, agent.row, input.repeats)
    await checkModels(plan.agent, await loadAllowlist(database.read), capUsd)

    const id = `run_${randomBytes(6).toString('hex')}`
    const shape = { suite: suite.row, repeats: plan.repeats }
    const summary = summarizeRun(shape, emptyTally(shape), { verified: false, haltReason: null })

    return database.write(CATALOG, async (transaction) => {
      await agent.save(transaction)
      await suite.save(transaction)
      await transaction.spendAccount.createMany({ data: { id, capUsd } })
      await transaction.run.createMany({
        data: {
          id,
          suiteId: suite.row.id,
          agentId: agent.row.id,
          spendAccountId: id,
          repeats: plan.repeats,
          concurrency: input.concurrency,
          scoringId: scoringIdFor(suite.row.contentHash),
          demo: input.demo,
          createdBy: actor.name,
          ...queuedFor(runner, 'execute'),
          ...summaryColumns(summary),
        },
      })

      return viewRun(await findRun(transaction, id))
    })
  },
})
