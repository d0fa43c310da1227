import * as z from 'zod'
import type { Client } from '@/lib/db/database'
import { findRun } from '@/lib/db/runs'
import { referenceTo } from '@/lib/engine/comparable'
import { type Compared, compareWith } from '@/lib/engine/compare-stored'
import { DEFAULT_MARGIN } from '@/lib/stats/compare'
import { idField } from './inputs'
import { defineOperation } from './operation'

export const pairFields = z.object({
  baseId: idField,
  candidateId: idField,
  margin: z
    .number()
    .min(0)
    .max(1, 'The margin is a share from 0 to 1, such as 0.05.')
    .default(DEFAULT_MARGIN),
})

export async function comparePair(
  client: Client,
  { baseId, candidateId, margin }: z.output<typeof pairFields>,
): Promise<Compared> {
  const candidate = await findRun(client, candidateId)
  const { resultsId } = referenceTo(await findRun(client, baseId), candidate)
  return compareWith(client, resultsId, candidate, margin)
}

/** Is the candidate worse than the base? Runs that differ in suite, world or scorers are refused. */
export const compareRuns = defineOperation({
  permission: 'read',
  input: pairFields,
  handler: async ({ database }, input) => (await comparePair(database.read, input)).comparison,
})
