import type { Metadata } from 'next'
import { createLoader, type SearchParams } from 'nuqs/server'
import type { ReactNode } from 'react'
import { verify } from '@/app/(dashboard)/admin/actions'
import { load } from '@/app/_server/call'
import { AuditPanel } from '@/components/admin/audit-panel'
import { AUDIT_PARAMS } from '@/components/admin/params'
import { searchAudit } from '@/lib/operations/search-audit'

export const metadata: Metadata = { title: 'Audit log' }

const readParams = createLoader(AUDIT_PARAMS)

export default async function AuditLogPage({
  searchParams,
}: {
  searchParams: Promise<SearchParams>
}): Promise<ReactNode> {
  return <AuditPanel {...await load(searchAudit, await readParams(searchParams))} verify={verify} />
}
