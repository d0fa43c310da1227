import { sha256 } from '@/lib/common/hash'
import { createScrubber, type Scrub } from '@/lib/common/secrets'
import { searchable } from './catalog'
import type { Prisma, Transaction } from './database'

export type AuditRow = Prisma.AuditEventModel

export type AuditEntry = {
  /** The actor's name. */
  actor: string
  /** What happened, as `noun.verb`: `user.add`, `run.launch`. */
  action: string
  runId?: string
  releaseId?: string
  /** What it happened to, such as an address or `name@version`. */
  subject?: string
  details?: Record<string, unknown>
}

export const HEAD_ID = 1

/** What the first event is chained to. */
export const NO_HASH = ''

export function hashAuditRow(previousHash: string, row: Omit<AuditRow, 'hash'>): string {
  const { sequence, at, actor, action, subject, runId, releaseId, details, search } = row
  const columns = [sequence, at, actor, action, subject, runId, releaseId, details, search]
  return sha256(JSON.stringify([previousHash, ...columns]))
}

/** Text that both databases give back unchanged, or its hash would no longer match. */
const storable = (text: string): string => text.toWellFormed().replace(/\p{Cc}/gu, ' ')

function encodeDetails(details: AuditEntry['details'], scrub: Scrub): string {
  return JSON.stringify(details ?? {}, (_, value: unknown) =>
    typeof value === 'string' ? scrub(value) : value,
  )
}

/**
 * Records a change in the transaction that makes it. Call it after the transaction's other writes:
 * it locks the head of the chain until the commit, and every other change waits for that lock.
 */
export async function appendAudit(transaction: Transaction, entry: AuditEntry): Promise<void> {
  const scrub = createScrubber()
  const text = {
    actor: storable(entry.actor),
    action: entry.action,
    subject: entry.subject === undefined ? null : storable(scrub(entry.subject)),
    runId: entry.runId ?? null,
    releaseId: entry.releaseId ?? null,
    details: encodeDetails(entry.details, scrub),
  }

  const where = { id: HEAD_ID }
  const { sequence, hash: previousHash } = await transaction.auditHead.upsert({
    where,
    create: { ...where, sequence: 1, hash: NO_HASH },
    update: { sequence: { increment: 1 } },
  })

  const search = searchable(Object.values(text).filter(Boolean).join(' '))
  const row = { sequence, at: new Date(), ...text, search }
  const hash = hashAuditRow(previousHash, row)

  await transaction.auditEvent.createMany({ data: { ...row, hash } })
  await transaction.auditHead.updateMany({ where, data: { hash } })
}
