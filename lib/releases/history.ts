import type { AuditRow } from '@/lib/db/audit'
import type { Client } from '@/lib/db/database'
import type { ReleaseState } from '@/lib/gate/release-state'
import { RELEASE_LABELS, VERDICT_DEEDS } from '@/lib/gate/release-wording'

export type HistoryEntry = {
  sequence: number
  at: string
  action: string
  attempt: number
  sentence: string
  reason: string
  runId: string | null
  trialIds: string[]
}

type Details = {
  attempt: number
  agent?: string
  domain?: string
  reviewer?: string
  model?: string | null
  override?: boolean
  attempted?: string
  verdict?: string
  to?: ReleaseState
  reason?: string
  trialIds?: string[]
}

const MOST_ENTRIES = 200

function describeRefusal(actor: string, { attempted, verdict }: Details): string {
  if (attempted === 'override') return `Refused: ${actor} tried to override the block`
  return `Refused: ${actor} tried to ${verdict === 'approve' ? 'approve' : 'review'} their own release`
}

function describe({ actor, action }: AuditRow, details: Details): string {
  const { attempt, agent, domain, reviewer, model, override, to } = details
  const author = model ? `${actor} (model ${model})` : actor

  switch (action) {
    case 'release.open':
      return `${actor} requested review of ${agent}`
    case 'release.attempt':
      return `${actor} submitted ${agent} as attempt ${attempt}`
    case 'release.state':
      return `The state became “${to && RELEASE_LABELS[to]}”`
    case 'release.attest':
      return `${actor} exported an attestation`
    case 'seat.assign':
      return `${actor} assigned the seat for ${domain} to ${reviewer}`
    case 'verdict.approve':
      return `${author} approved for ${domain}${override ? ', overriding the gate' : ''}`
    case 'verdict.request_changes':
      return `${author} ${VERDICT_DEEDS.request_changes} for ${domain}`
    case 'verdict.reject':
      return `${author} ${VERDICT_DEEDS.reject} for ${domain}`
    case 'verdict.withdraw':
      return `${author} ${VERDICT_DEEDS.withdraw} for ${domain}`
    case 'verdict.void':
      return `The approval by ${reviewer} was voided`
    case 'verdict.refuse':
      return describeRefusal(actor, details)
    default:
      return `${actor}: ${action}`
  }
}

/** A release's part of the audit chain in sentences, from the newest. */
export async function loadHistory(
  client: Client,
  releaseId: string,
): Promise<{ entries: HistoryEntry[]; total: number }> {
  const where = { releaseId }
  const rows = await client.auditEvent.findMany({
    where,
    orderBy: { sequence: 'desc' },
    take: MOST_ENTRIES,
  })

  const entries = rows.map((row) => {
    const details: Details = JSON.parse(row.details)
    const { attempt, reason = '', trialIds = [] } = details
    const { sequence, action, runId } = row
    const sentence = describe(row, details)
    return {
      sequence,
      at: row.at.toISOString(),
      action,
      attempt,
      sentence,
      reason,
      runId,
      trialIds,
    }
  })
  return { entries, total: await client.auditEvent.count({ where }) }
}
