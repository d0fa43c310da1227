import type { AgentRow, SuiteRow } from '@/lib/db/database'
import { byPrecedence } from '@/lib/suites/identity'

export type CatalogEntry = {
  id: string
  name: string
  version: string
  draft: boolean
  bundled: boolean
  contentHash: string
  createdBy: string
  createdAt: string
}

export function catalogEntry(row: SuiteRow | AgentRow): CatalogEntry {
  const { id, name, version, draft, bundled, contentHash, createdBy } = row
  return {
    id,
    name,
    version,
    draft,
    bundled,
    contentHash,
    createdBy,
    createdAt: row.createdAt.toISOString(),
  }
}

/** By name, and within a name from the highest version. */
export function inCatalogOrder<Row extends SuiteRow | AgentRow>(rows: readonly Row[]): Row[] {
  return rows.toSorted(
    (left, right) => left.name.localeCompare(right.name) || byPrecedence(left, right),
  )
}
