import { DEFAULT_DOMAIN } from '@/lib/suites/defaults'
import type { Decision, Seat } from './release-state'

/** Which reviews a release needs, and who may give them. Domains arrive here in lower case. */

export type Candidate = {
  id: string
  email: string
  domains: readonly string[]
  model: string | null
  isDefault: boolean
}

/** Everyone who may give a verdict now, and the domains that have a reviewer of their own. */
export type Panel = { reviewers: readonly Candidate[]; owned: ReadonlySet<string> }

export type Basis = 'domain' | 'assigned' | 'default'

export function panelOf(reviewers: readonly Candidate[]): Panel {
  return { reviewers, owned: new Set(reviewers.flatMap((reviewer) => reviewer.domains)) }
}

/** The earlier seats, followed by those that `domains` need beyond them. Never empty. */
export function planSeats(
  earlier: readonly Seat[],
  domains: readonly string[],
  reviewsByDomain: ReadonlyMap<string, number>,
): Seat[] {
  const seats = [...earlier]
  const held = new Map<string, number>()
  for (const { domain } of earlier) held.set(domain, (held.get(domain) ?? 0) + 1)

  const wanted = new Set([...held.keys(), ...domains])
  if (wanted.size === 0) wanted.add(DEFAULT_DOMAIN)

  for (const domain of [...wanted].toSorted()) {
    const demanded = Math.max(1, reviewsByDomain.get(domain) ?? 1)
    for (let count = held.get(domain) ?? 0; count < demanded; count++) {
      seats.push({ position: seats.length, domain, assigneeId: null })
    }
  }

  return seats
}

/** Why a reviewer may fill a seat, or null when they may not. */
export function basisFor(reviewer: Candidate, seat: Seat, { owned }: Panel): Basis | null {
  if (reviewer.domains.includes(seat.domain)) return 'domain'
  if (seat.assigneeId === reviewer.id) return 'assigned'
  return reviewer.isDefault && !owned.has(seat.domain) ? 'default' : null
}

/** An approval outlasts a domain's gaining an owner, but not its author's losing what it rested on. */
export function stillStands(
  approval: { reviewerId: string; domain: string; basis: string },
  { reviewers }: Panel,
): boolean {
  const reviewer = reviewers.find(({ id }) => id === approval.reviewerId)
  if (!reviewer) return false
  if (reviewer.domains.includes(approval.domain)) return true

  return approval.basis === 'default' ? reviewer.isDefault : approval.basis === 'assigned'
}

/** The ids of those who fill a seat or object. An approval of a filled seat leaves its author free. */
export function seatedReviewers({ seats, standing }: Decision): string[] {
  return [
    ...seats.flatMap((seat) => seat.approval ?? []),
    ...standing.filter((verdict) => verdict.kind !== 'approve'),
  ].map((verdict) => verdict.reviewerId)
}

export type Staffing = {
  /** Who could approve the seat now. Nobody, once it is approved. */
  candidates: Candidate[]
  /** It stays empty even when every free reviewer approves the seat that needs them most. */
  unfillable: boolean
}

/** For each seat, by position. One person fills one seat, so this is a bipartite matching. */
export function staffSeats(
  seats: readonly (Seat & { approval: { reviewerId: string } | null })[],
  panel: Panel,
  barred: readonly string[],
): Staffing[] {
  const taken = new Set([...barred, ...seats.flatMap((seat) => seat.approval?.reviewerId ?? [])])
  const free = panel.reviewers.filter(({ id }) => !taken.has(id))
  const candidates = seats.map((seat) =>
    seat.approval ? [] : free.filter((reviewer) => basisFor(reviewer, seat, panel) !== null),
  )
  const matched = new Map<Candidate, number>()

  function match(index: number, tried: Set<Candidate>): boolean {
    for (const reviewer of candidates[index] ?? []) {
      if (tried.has(reviewer)) continue
      tried.add(reviewer)

      const rival = matched.get(reviewer)
      if (rival !== undefined && !match(rival, tried)) continue
      matched.set(reviewer, index)
      return true
    }
    return false
  }

  return seats.map((seat, index) => ({
    candidates: candidates[index] ?? [],
    unfillable: seat.approval === null && !match(index, new Set()),
  }))
}

/**
 * The seats that a reviewer may give a verdict on, the best first. Someone who is seated keeps to
 * their domain, so that an approval elsewhere can never erase their objection.
 */
export function seatsFor(
  reviewer: Candidate,
  decision: Decision,
  panel: Panel,
  barred: readonly string[],
): Seat[] {
  if (barred.includes(reviewer.id)) return []

  const staffing = staffSeats(decision.seats, panel, barred)
  const own = decision.standing.find(({ reviewerId }) => reviewerId === reviewer.id)
  const held = seatedReviewers(decision).includes(reviewer.id)
    ? decision.seats.find(({ position }) => position === own?.seat)
    : undefined

  const rank = ({ position, approval, verdict }: Decision['seats'][number]): number => {
    if (approval) return approval.reviewerId === reviewer.id ? -1 : Number.MAX_SAFE_INTEGER
    if (verdict) return verdict.reviewerId === reviewer.id ? -1 : panel.reviewers.length + 1
    return staffing[position]?.candidates.length ?? 0
  }

  return decision.seats
    .filter((seat) => (held ? seat.domain === held.domain : true))
    .filter((seat) => basisFor(reviewer, seat, panel) !== null)
    .toSorted((left, right) => rank(left) - rank(right))
}
