import { systemCodeOf, TrialgateError } from '@/lib/common/errors'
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

const UNIQUE_VIOLATION = 'P2002'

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

function textOf(entry: AuditEntry, scrub: Scrub): Omit<AuditRow, 'sequence' | 'at' | 'hash'> {
  const text = {
    actor: storable(entry.actor),
    action: entry.action,
    subject: entry.subject === undefined ? null : storable(scrub(entry.subject)),
    runId: entry.runId ?? null,
    releaseId: entry.releaseId ?? null,
    details: encodeDetails(entry.details, scrub),
  }
  return { ...text, search: searchable(Object.values(text).filter(Boolean).join(' ')) }
}

/**
 * Records changes in the transaction that makes them. A null stands for a change that did not
 * happen. Call it after the transaction's other writes: it locks the head of the chain until the
 * commit, and every other change waits for that lock.
 */
export async function appendAudit(
  transaction: Transaction,
  ...entries: readonly (AuditEntry | null)[]
): Promise<void> {
  const happened = entries.filter((entry) => entry !== null)
  if (happened.length === 0) return

  const scrub = createScrubber()
  const texts = happened.map((entry) => textOf(entry, scrub))
  const where = { id: HEAD_ID }
  const head = await transaction.auditHead.upsert({
    where,
    create: { ...where, sequence: texts.length, hash: NO_HASH },
    update: { sequence: { increment: texts.length } },
  })

  let { hash } = head
  const at = new Date()
  const rows = texts.map((text, index) => {
    const row = { sequence: head.sequence - texts.length + index + 1, at, ...text }
    hash = hashAuditRow(hash, row)
    return { ...row, hash }
  })

  await transaction.auditEvent.createMany({ data: rows }).catch((error: unknown) => {
    if (systemCodeOf(error) !== UNIQUE_VIOLATION) throw error
    throw new TrialgateError(
      'unavailable',
      'The audit log is damaged, so nothing can be changed. Run: trialgate audit verify',
    )
  })
  await transaction.auditHead.updateMany({ where, data: { hash } })
}
