import { loadAllowlist } from '@/lib/db/allowed-origins'
import { demandAllowed } from '@/lib/db/refusals'
import { checkModels } from '@/lib/engine/plan-run'
import { modelsOf } from '@/lib/models/resolve-model'
import type { AgentDefinition } from '@/lib/suites/agent-schema'
import { capUnderCeiling } from './cap-under-ceiling'
import type { Context } from './operation'

type Spending = {
  askedUsd: number | undefined
  /** The cap that a run which is being resumed has so far. */
  currentUsd?: number | null
  /** A preview leaves no refusal in the admin's list. */
  preview?: boolean
}

/** Refuses model calls that could not be made or not be capped, and returns the cap that applies. */
export async function clearSpending(
  { database, actor }: Context,
  agent: AgentDefinition,
  { preview, ...caps }: Spending,
): Promise<number | null> {
  const models = modelsOf(agent)
  const capUsd = await capUnderCeiling(database.read, models, caps)

  if (!preview)
    await demandAllowed(
      database,
      models.map(({ baseUrl }) => baseUrl),
      { actor: actor.name },
    )
  await checkModels(agent, await loadAllowlist(database.read), capUsd)
  return capUsd
}
