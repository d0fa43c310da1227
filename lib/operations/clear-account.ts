import { definitionOf, headerOf } from '@/lib/db/catalog'
import { RUN_RELATIONS, type StoredRun } from '@/lib/db/runs'
import type { Context } from './operation'
import { clearSpending } from './preflight'

/** `clearSpending` for a run that goes on. A new cap must hold for every run that shares its account. */
export async function clearAccount(
  context: Context,
  run: StoredRun,
  caps: { askedUsd: number | undefined; currentUsd: number | null },
): Promise<number | null> {
  const clear = ({ agent, suite }: StoredRun): Promise<number | null> => {
    const spending = { ...caps, suite: headerOf(suite) }
    return clearSpending(context, definitionOf(agent), spending)
  }

  const capUsd = await clear(run)
  if (capUsd === caps.currentUsd) return capUsd

  const others = await context.database.read.run.findMany({
    where: { sweepId: run.sweepId ?? '', id: { not: run.id } },
    include: RUN_RELATIONS,
  })
  for (const other of others) await clear(other)
  return capUsd
}
