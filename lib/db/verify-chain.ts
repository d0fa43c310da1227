import { HEAD_ID, hashAuditRow, NO_HASH } from './audit'
import type { Client } from './database'

export type ChainCheck = {
  /** How many events were found sound, from the first. */
  events: number
  /** The hash of the last of those. */
  head: string | null
  /** The first fault, or null when there is none. */
  problem: string | null
}

const EVENTS_PER_READ = 2000

function describeGap(first: number, last: number): string {
  return first === last ? `Event ${first} is missing.` : `Events ${first} to ${last} are missing.`
}

/** Checks the audit log up to its present head, which must descend from `earlierHead` if given. */
export async function verifyChain(client: Client, earlierHead?: string): Promise<ChainCheck> {
  // In this order, an event that is appended meanwhile cannot seem to lie beyond the head.
  const newest = await client.auditEvent.findFirst({ orderBy: { sequence: 'desc' } })
  const head = (await client.auditHead.findUnique({ where: { id: HEAD_ID } })) ?? {
    sequence: 0,
    hash: NO_HASH,
  }

  let events = 0
  let hash = NO_HASH
  let metEarlierHead = earlierHead === undefined
  const report = (problem: string | null): ChainCheck => ({ events, head: hash || null, problem })

  for (;;) {
    const rows = await client.auditEvent.findMany({
      where: { sequence: { lte: head.sequence, ...(events > 0 && { gt: events }) } },
      orderBy: { sequence: 'asc' },
      take: EVENTS_PER_READ,
    })
    if (rows.length === 0) break

    for (const row of rows) {
      if (row.sequence > events + 1) return report(describeGap(events + 1, row.sequence - 1))
      if (row.sequence <= events || row.hash !== hashAuditRow(hash, row)) {
        return report(`Event ${row.sequence} was edited or moved.`)
      }
      events++
      hash = row.hash
      metEarlierHead ||= hash === earlierHead
    }
  }

  if (events < head.sequence) return report(describeGap(events + 1, head.sequence))
  if (newest && newest.sequence > head.sequence) {
    return report(`Event ${newest.sequence} lies beyond the head of the chain.`)
  }
  if (hash !== head.hash) return report('The last event is not the one that the head names.')
  return report(metEarlierHead ? null : 'No event has the hash that was given.')
}
