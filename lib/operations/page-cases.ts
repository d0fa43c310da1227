import { caseOf } from '@/lib/db/catalog'
import type { Client } from '@/lib/db/database'
import type { TestCase } from '@/lib/suites/case-schema'

export type CasePage = { cases: TestCase[]; total: number; pageSize: number }

/** One page of a suite's cases: of those at `positions`, or of all when that is null. */
export async function pageCases(
  client: Client,
  suite: { id: string; caseCount: number },
  positions: readonly number[] | null,
  { page, pageSize }: { page: number; pageSize: number },
): Promise<CasePage> {
  const start = (page - 1) * pageSize
  const end = start + pageSize

  const rows = await client.suiteCase.findMany({
    where: {
      suiteId: suite.id,
      position: positions ? { in: positions.slice(start, end) } : { gte: start, lt: end },
    },
    orderBy: { position: 'asc' },
    select: { body: true },
  })

  return { cases: rows.map(caseOf), total: positions?.length ?? suite.caseCount, pageSize }
}
