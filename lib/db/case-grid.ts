import type { Outcome } from '@/lib/trace/scores'
import { searchable } from './catalog'
import type { Client, Prisma } from './database'
import type { StoredRun } from './runs'

export type GridFilter = {
  outcome?: Outcome
  dimension?: string
  cause?: string
  attack?: string
  search?: string
}

/** The database's side of `trustedOutcome`: a pass that is in doubt counts as unscored. */
function withOutcome(outcome: Outcome, { scoringId }: StoredRun): Prisma.TrialWhereInput {
  const trusted = { damaged: false, scoringId }

  if (outcome === 'passed') return { outcome, ...trusted }
  if (outcome === 'unscored') return { OR: [{ outcome }, { outcome: 'passed', NOT: trusted }] }
  return { outcome }
}

/** The positions of a suite's cases whose id, domain or prompt holds `search`. */
export async function searchCases(
  client: Client,
  suiteId: string,
  search: string,
): Promise<number[]> {
  const wanted = searchable(search)
  const usesWildcards = /[%_\\]/.test(wanted)

  // Prisma leaves LIKE's wildcards live, and the databases escape them differently. So these
  // characters match any character here, and the exact match is made on what comes back.
  const rows = await client.suiteCase.findMany({
    where: { suiteId, search: { contains: wanted.replace(/[%\\]/g, '_') } },
    select: { position: true, search: usesWildcards },
    orderBy: { position: 'asc' },
  })

  return rows
    .filter((row) => !usesWildcards || row.search.includes(wanted))
    .map((row) => row.position)
}

/** The positions of a run's cases that pass the filter, or null when it lets every case through. */
export async function filterCases(
  client: Client,
  run: StoredRun,
  { outcome, dimension, cause, attack, search }: GridFilter,
): Promise<number[] | null> {
  const found = search ? await searchCases(client, run.suiteId, search) : null
  if (!outcome && !dimension && !cause && !attack) return found

  const groups = await client.trial.groupBy({
    by: ['caseIndex'],
    where: {
      runId: run.id,
      attack: attack ? searchable(attack) : undefined,
      AND: [
        cause
          ? { scores: { contains: `"cause":${JSON.stringify(cause)}`.replace(/[%\\]/g, '_') } }
          : {},
        outcome ? withOutcome(outcome, run) : {},
        dimension ? { outcome: 'failed', failedDimensions: { contains: `,${dimension},` } } : {},
      ],
    },
    orderBy: { caseIndex: 'asc' },
  })

  const searched = found && new Set(found)
  return groups
    .map((group) => group.caseIndex)
    .filter((position) => searched?.has(position) ?? true)
}
