import type { GateResult } from './decide-gate'

export const RELEASE_STATES = [
  'awaiting_review',
  'changes_requested',
  'rejected',
  'blocked',
  'ready',
] as const

/** From the gravest. */
export const VERDICTS = ['reject', 'request_changes', 'approve'] as const

export type ReleaseState = (typeof RELEASE_STATES)[number]
export type VerdictKind = (typeof VERDICTS)[number]

/** What stands beside a run's gate. A run that a later attempt replaced is `superseded`. */
export type RunRelease = { id: string; attempt: number; state: ReleaseState | 'superseded' }

export type Seat = { position: number; domain: string; assigneeId: string | null }

/** One row of the append-only record. `withdraw` and `void` end the reviewer's verdict before it. */
export type VerdictRecord = {
  sequence: number
  attempt: number
  seat: number
  reviewerId: string
  evidenceHash: string
  kind: string
}

export type Standing<Row> = Row & { kind: VerdictKind }

export type Evidence = {
  /** The run's evidence that the attempt is about. Null while it is being rescored. */
  submittedHash: string | null
  /** Its evidence as last checked. Null when it is unchecked or being worked on. */
  verifiedHash: string | null
  gate: GateResult
}

export type ReleaseFacts<Row extends VerdictRecord = VerdictRecord> = Evidence & {
  attempt: number
  /** The runs on the agent's other mandatory suites. */
  companions: readonly Evidence[]
  seats: readonly Seat[]
  /** The ids of those who launched the run or submitted an attempt. */
  barred: readonly string[]
  /** Of any attempt, in any order. */
  verdicts: readonly Row[]
}

export type DecidedSeat<Row> = Seat & {
  /** The approval that fills it. */
  approval: Standing<Row> | null
  /** Its gravest verdict, which is the one to show. */
  verdict: Standing<Row> | null
}

export type Decision<Row extends VerdictRecord = VerdictRecord> = {
  state: ReleaseState
  /** It also stands while the release is blocked. */
  objection: Exclude<VerdictKind, 'approve'> | null
  seats: DecidedSeat<Row>[]
  /** At most one for each reviewer, from the oldest. */
  standing: Standing<Row>[]
}

const isStanding = <Row extends VerdictRecord>(row: Row): row is Standing<Row> =>
  VERDICTS.some((kind) => kind === row.kind)

/** Among the rows of one attempt, each reviewer's last, unless it ends their verdict. */
export function standingVerdicts<Row extends VerdictRecord>(rows: readonly Row[]): Standing<Row>[] {
  const inOrder = rows.toSorted((left, right) => left.sequence - right.sequence)
  const last = new Map(inOrder.map((row) => [row.reviewerId, row]))

  return inOrder.filter((row) => last.get(row.reviewerId) === row).filter(isStanding)
}

function gravest<Row>(verdicts: readonly Standing<Row>[]): Standing<Row> | null {
  return VERDICTS.flatMap((kind) => verdicts.find((row) => row.kind === kind) ?? [])[0] ?? null
}

export function holds({ gate, submittedHash, verifiedHash }: Evidence): boolean {
  const open = gate === 'eligible' || gate === 'needs_review'
  return open && verifiedHash !== null && verifiedHash === submittedHash
}

/** The only source of a release's state. Every list, badge, count, export and route shows this. */
export function decideRelease<Row extends VerdictRecord>(facts: ReleaseFacts<Row>): Decision<Row> {
  const { attempt, submittedHash, barred } = facts
  const standing = standingVerdicts(facts.verdicts.filter((row) => row.attempt === attempt)).filter(
    (row) => row.evidenceHash === submittedHash && !barred.includes(row.reviewerId),
  )

  const seats = facts.seats.map(({ position, domain, assigneeId }) => {
    const given = standing.filter((row) => row.seat === position)
    const approval = given.find((row) => row.kind === 'approve') ?? null
    return { position, domain, assigneeId, approval, verdict: gravest(given) }
  })

  const worst = gravest(standing)?.kind ?? 'approve'
  const objection = worst === 'approve' ? null : worst
  const decided = (state: ReleaseState): Decision<Row> => ({ state, objection, seats, standing })

  if (![facts, ...facts.companions].every(holds)) return decided('blocked')
  if (objection === 'reject') return decided('rejected')
  if (objection === 'request_changes') return decided('changes_requested')

  const allApproved = seats.length > 0 && seats.every((seat) => seat.approval !== null)
  return decided(allApproved ? 'ready' : 'awaiting_review')
}
