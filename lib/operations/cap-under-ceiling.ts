import { TrialgateError } from '@/lib/common/errors'
import { formatUsd } from '@/lib/common/format'
import { readAdminSetting } from '@/lib/db/admin-settings'
import type { Client } from '@/lib/db/database'
import { findPrice } from '@/lib/models/prices'
import type { ResolvedModel } from '@/lib/models/resolve-model'

/**
 * The spend cap for work that calls `models`, under the ceiling that an admin may have set. Null is
 * no cap. `currentUsd` is the cap of a run that is being resumed, which may predate the ceiling.
 */
export async function capUnderCeiling(
  client: Client,
  models: readonly ResolvedModel[],
  { askedUsd, currentUsd = null }: { askedUsd: number | undefined; currentUsd?: number | null },
): Promise<number | null> {
  const ceilingUsd = await readAdminSetting(client, 'cost.ceilingUsd')
  if (ceilingUsd === null) return askedUsd ?? currentUsd

  const ceiling = `the cost ceiling of ${formatUsd(ceilingUsd)} that an admin set`
  if (askedUsd !== undefined && askedUsd > ceilingUsd) {
    throw new TrialgateError('invalid_input', `This spend cap is over ${ceiling}. Ask for less.`)
  }

  for (const model of models) {
    if (await findPrice(model)) continue
    throw new TrialgateError(
      'invalid_input',
      `The model ${model.id} has no known price, so it cannot be held to ${ceiling}. State model.price in the agent.`,
    )
  }

  return Math.min(askedUsd ?? currentUsd ?? ceilingUsd, ceilingUsd)
}
