import { sha256 } from '@/lib/common/hash'
import { type CaseResults, failingCases } from '@/lib/stats/case-results'
import type { CaseOutline } from '@/lib/stats/compare'
import type { Client } from './database'

export function encodeCaseResults(results: CaseResults): {
  id: string
  failing: string
  body: string
} {
  const body = JSON.stringify(results)
  return { id: sha256(body), failing: JSON.stringify(failingCases(results)), body }
}

export async function loadCaseResults(client: Client, id: string): Promise<CaseResults> {
  const { body } = await client.caseResults.findUniqueOrThrow({
    where: { id },
    select: { body: true },
  })
  return JSON.parse(body)
}

export function loadOutline(client: Client, suiteId: string): Promise<CaseOutline> {
  return client.suiteCase.findMany({
    where: { suiteId },
    select: { caseId: true, cluster: true },
    orderBy: { position: 'asc' },
  })
}
