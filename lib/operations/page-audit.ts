import type { Client, Prisma } from '@/lib/db/database'

export type AuditEvent = {
  sequence: number
  at: string
  actor: string
  action: string
  subject: string | null
  runId: string | null
  releaseId: string | null
  details: Record<string, unknown>
}

export type AuditPage = { events: AuditEvent[]; total: number; pageSize: number }

/** The log must stay readable after someone has tampered with it. */
function parseDetails(text: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(text) }
  } catch {
    return { unreadable: text }
  }
}

/** One page of the events that fit `where`, from the newest. */
export async function pageAudit(
  client: Client,
  where: Prisma.AuditEventWhereInput,
  { page, pageSize }: { page: number; pageSize: number },
): Promise<AuditPage> {
  const rows = await client.auditEvent.findMany({
    where,
    omit: { search: true, hash: true },
    orderBy: { sequence: 'desc' },
    skip: (page - 1) * pageSize,
    take: pageSize,
  })

  const events = rows.map((row) => ({
    ...row,
    at: row.at.toISOString(),
    details: parseDetails(row.details),
  }))
  return { events, total: await client.auditEvent.count({ where }), pageSize }
}
