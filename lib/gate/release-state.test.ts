import fc from 'fast-check'
import { expect, test } from 'vitest'
import { GATE_RESULTS } from './decide-gate'
import { basisFor, type Candidate, panelOf, planSeats, staffSeats } from './release-routing'
import { decideRelease, type Evidence, type ReleaseFacts, type Seat } from './release-state'

const SETTINGS = { seed: 4, numRuns: 2000 }
const PEOPLE = ['a', 'b', 'c', 'd']
const DOMAINS = ['billing', 'legal', 'privacy']

/** Mostly the first value, so that releases which are ready, or one step short, come up often. */
const mostly = <Value>(usual: Value, ...others: Value[]) =>
  fc.oneof({ arbitrary: fc.constant(usual), weight: 6 }, fc.constantFrom(...others))

const seatsOf = (domains: string[]): Seat[] =>
  domains.map((domain, position) => ({ position, domain, assigneeId: null }))

const releases: fc.Arbitrary<ReleaseFacts> = fc.record({
  attempt: fc.constant(2),
  submittedHash: mostly<string | null>('this', null),
  verifiedHash: mostly<string | null>('this', 'other', null),
  gate: mostly('eligible' as const, ...GATE_RESULTS),
  companions: mostly<Evidence[]>(
    [],
    [{ gate: 'needs_review', submittedHash: 'that', verifiedHash: 'that' }],
    [{ gate: 'incomplete', submittedHash: 'that', verifiedHash: 'that' }],
    [{ gate: 'eligible', submittedHash: 'that', verifiedHash: 'other' }],
  ),
  seats: fc.subarray(DOMAINS).map(seatsOf),
  barred: mostly<string[]>([], ['a']),
  verdicts: fc
    .array(
      fc.record({
        attempt: mostly(2, 1),
        seat: fc.nat(2),
        reviewerId: fc.constantFrom(...PEOPLE),
        evidenceHash: mostly('this', 'other'),
        kind: mostly('approve', 'request_changes', 'reject', 'withdraw', 'void'),
      }),
      { maxLength: 12 },
    )
    .map((rows) => rows.map((row, sequence) => ({ ...row, sequence }))),
})

/** The rules as the manual words them, replayed a row at a time. */
function expectedState(facts: ReleaseFacts) {
  const said = new Map<string, { kind: string; seat: number }>()
  for (const row of facts.verdicts) {
    if (row.attempt !== facts.attempt || facts.barred.includes(row.reviewerId)) continue
    if (row.evidenceHash === facts.submittedHash) said.set(row.reviewerId, row)
    else said.delete(row.reviewerId)
  }

  const words = [...said.values()]
  if (['blocked', 'incomplete'].includes(facts.gate)) return 'blocked'
  if (facts.verifiedHash !== 'this' || facts.submittedHash !== 'this') return 'blocked'
  for (const { gate, verifiedHash } of facts.companions) {
    if (gate === 'incomplete' || verifiedHash !== 'that') return 'blocked'
  }
  if (words.some(({ kind }) => kind === 'reject')) return 'rejected'
  if (words.some(({ kind }) => kind === 'request_changes')) return 'changes_requested'

  const filled = new Set(words.filter(({ kind }) => kind === 'approve').map(({ seat }) => seat))
  const anyEmpty =
    facts.seats.length === 0 || facts.seats.some(({ position }) => !filled.has(position))
  return anyEmpty ? 'awaiting_review' : 'ready'
}

test('every record of verdicts gives the state that the rules name', () => {
  const seen = new Set<string>()

  fc.assert(
    fc.property(releases, (facts) => {
      const { state } = decideRelease(facts)
      seen.add(state)
      expect(state).toBe(expectedState(facts))
    }),
    SETTINGS,
  )
  expect(seen.size).toBe(5)
})

test('a ready release has as many approvers as seats, and needs each of them and this attempt', () => {
  const ready = releases.filter((facts) => decideRelease(facts).state === 'ready')

  fc.assert(
    fc.property(ready, (facts) => {
      const approvers = decideRelease(facts).seats.map((seat) => seat.approval?.reviewerId)
      expect(new Set(approvers.filter(Boolean)).size).toBe(facts.seats.length)
      expect(decideRelease({ ...facts, attempt: 3 }).state).toBe('awaiting_review')

      for (const { position } of facts.seats) {
        const verdicts = facts.verdicts.map((row) =>
          row.seat === position ? { ...row, kind: 'void' } : row,
        )
        expect(decideRelease({ ...facts, verdicts }).state).toBe('awaiting_review')
      }
    }),
    { ...SETTINGS, numRuns: 200 },
  )
})

test('the order in which rows are read makes no difference', () => {
  const shuffled = releases.chain((facts) =>
    fc.tuple(
      fc.constant(facts),
      fc.shuffledSubarray([...facts.verdicts], { minLength: facts.verdicts.length }),
    ),
  )

  fc.assert(
    fc.property(shuffled, ([facts, verdicts]) => {
      expect(decideRelease({ ...facts, verdicts })).toEqual(decideRelease(facts))
    }),
    { ...SETTINGS, numRuns: 500 },
  )
})

test('later attempts keep every seat, and meet what each domain demands', () => {
  const attempt = fc.tuple(
    fc.subarray(DOMAINS),
    fc.dictionary(fc.constantFrom(...DOMAINS), fc.integer({ min: 1, max: 3 })),
  )

  fc.assert(
    fc.property(fc.array(attempt, { minLength: 1, maxLength: 4 }), (attempts) => {
      let earlier: Seat[] = []

      for (const [domains, demands] of attempts) {
        const seats = planSeats(earlier, domains, new Map(Object.entries(demands)))
        expect(seats.slice(0, earlier.length)).toEqual(earlier)
        expect(seats.map(({ position }) => position)).toEqual([...seats.keys()])
        expect(seats.length).toBeGreaterThan(0)

        for (const domain of domains) {
          const count = (among: Seat[]) => among.filter((seat) => seat.domain === domain).length
          expect(count(seats)).toBe(Math.max(count(earlier), demands[domain] ?? 1))
        }
        earlier = seats
      }
    }),
    { ...SETTINGS, numRuns: 300 },
  )
})

test('exactly as many seats are flagged as the best sharing-out leaves empty', () => {
  const reviewers = fc
    .array(fc.tuple(fc.subarray(DOMAINS), fc.boolean()), { maxLength: 4 })
    .map((people) =>
      people.map(([domains, isDefault], index): Candidate => {
        const id = String(PEOPLE[index])
        return { id, email: id, domains, isDefault, model: null }
      }),
    )
  const seatLists = fc.array(fc.constantFrom(...DOMAINS), { maxLength: 4 }).map(seatsOf)

  fc.assert(
    fc.property(reviewers, seatLists, (people, seats) => {
      const panel = panelOf(people)
      const mostFilled = ([seat, ...rest]: Seat[], free: Candidate[]): number => {
        if (!seat) return 0
        const fitting = free.filter((one) => basisFor(one, seat, panel) !== null)
        const tries = fitting.map(
          (one) =>
            1 +
            mostFilled(
              rest,
              free.filter((other) => other !== one),
            ),
        )
        return Math.max(mostFilled(rest, free), ...tries)
      }

      const staffing = staffSeats(
        seats.map((seat) => ({ ...seat, approval: null })),
        panel,
        ['a'],
      )
      expect(staffing.filter(({ unfillable }) => !unfillable)).toHaveLength(
        mostFilled(
          seats,
          people.filter(({ id }) => id !== 'a'),
        ),
      )
    }),
    { ...SETTINGS, numRuns: 500 },
  )
})
