import { domainKey } from '@/lib/auth/users'
import { TrialgateError } from '@/lib/common/errors'
import { clip } from '@/lib/common/format'
import { basisFor, type Panel, seatedReviewers, seatsFor } from '@/lib/gate/release-routing'
import type { VerdictKind } from '@/lib/gate/release-state'
import { listed } from '@/lib/gate/release-wording'
import type { LoadedRelease, VerdictRow } from './load-release'
import { whyBlocked } from './release-view'

export type VerdictRequest = {
  reviewerId: string
  attempt: number
  verdict: VerdictKind | 'withdraw'
  domain?: string
}

/** `attempted` is set on the refusals that belong in the release's history. */
export type Refusal = { error: TrialgateError; attempted?: 'self_review' | 'override' }

export type Admission = Pick<
  VerdictRow,
  'seat' | 'domain' | 'evidenceHash' | 'reviewer' | 'model' | 'basis'
>

const conflict = (message: string): Refusal => ({ error: new TrialgateError('conflict', message) })
const forbidden = (message: string): Refusal => ({
  error: new TrialgateError('forbidden', message),
})

function findSeat(
  loaded: LoadedRelease,
  panel: Panel,
  { reviewerId, verdict, domain }: VerdictRequest,
): Omit<Admission, 'evidenceHash'> | Refusal {
  const { decision, barred } = loaded
  const reviewer = panel.reviewers.find(({ id }) => id === reviewerId)
  if (!reviewer) return forbidden('You need the role reviewer to do this.')

  const own = decision.standing.find((row) => row.reviewerId === reviewerId)
  const author = { reviewer: reviewer.email, model: reviewer.model }
  if (verdict === 'withdraw') {
    if (!own) return conflict('You have no verdict on this attempt to withdraw.')
    return { ...author, seat: own.seat, domain: own.domain, basis: own.basis }
  }

  const domains = decision.seats.map((seat) => seat.domain)
  const wanted = domain === undefined ? undefined : domainKey(domain)
  if (wanted !== undefined && !domains.includes(wanted)) {
    const message = `This release has no seat for "${clip(wanted, 60)}", only for ${listed(domains)}.`
    return { error: new TrialgateError('invalid_input', message) }
  }

  const seat = seatsFor(reviewer, decision, panel, barred).find(
    (fitting) => wanted === undefined || fitting.domain === wanted,
  )
  const basis = seat && basisFor(reviewer, seat, panel)
  if (seat && basis) return { ...author, seat: seat.position, domain: seat.domain, basis }

  if (own && own.domain !== wanted && seatedReviewers(decision).includes(reviewerId)) {
    return conflict(
      `Your verdict is on the seat for ${own.domain}, and one person fills one seat. ` +
        'To take another, withdraw it first.',
    )
  }
  return forbidden(`You do not review ${wanted ?? `any of these domains: ${listed(domains)}`}.`)
}

/** The seat that a verdict goes to, or why it is refused. */
export function admitVerdict(
  loaded: LoadedRelease,
  panel: Panel,
  request: VerdictRequest,
): Admission | Refusal {
  const { release, attempt, decision, barred } = loaded

  if (barred.includes(request.reviewerId)) {
    const refusal = forbidden('You launched this run or submitted it, so you cannot review it.')
    return { ...refusal, attempted: 'self_review' }
  }
  if (request.attempt !== attempt.number) {
    return conflict(
      `This release is at attempt ${attempt.number}, not ${request.attempt}. Read that attempt first.`,
    )
  }

  const seat = findSeat(loaded, panel, request)
  if ('error' in seat) return seat

  if (request.verdict === 'approve' && decision.state === 'blocked') {
    const refusal = conflict(`Nobody can approve a blocked release. ${whyBlocked(loaded)}`)
    return { ...refusal, attempted: 'override' }
  }
  if (attempt.evidenceHash === null) {
    return conflict('The run is being rescored. Wait for its new result.')
  }
  // Anything else could reopen it, beside the release that followed.
  if (!release.latest && request.verdict !== 'reject') {
    return conflict('A later release has followed this one, so it can now only be rejected.')
  }

  return { ...seat, evidenceHash: attempt.evidenceHash }
}
