import { counted, formatCount } from '@/lib/common/format'
import type { Client } from '@/lib/db/database'
import { summaryOf } from '@/lib/db/runs'
import type { Gate } from '@/lib/gate/decide-gate'
import { staffSeats } from '@/lib/gate/release-routing'
import type { ReleaseState, VerdictKind } from '@/lib/gate/release-state'
import { listed, RELEASE_LABELS, VERDICT_DEEDS } from '@/lib/gate/release-wording'
import { type LoadedRelease, verifiedHashOf } from './load-release'
import { loadPanel } from './panel'

type Versioned = { id: string; name: string; version: string }

/** A release as every face shows it. `docs/releases.md` describes the fields. */
export type Release = {
  id: string
  attempt: number
  state: ReleaseState
  required: { domain: string; reviewer: string | null; verdict: VerdictKind | null }[]
  /** The state and its cause, in a sentence. */
  headline: string
  /** The domains of the seats that nobody can fill. */
  unfillable: string[]
  /** Whether an approval stands against a gate of `needs_review`. */
  override: boolean
  runId: string
  agent: Versioned
  suite: Versioned
  gate: Gate
  evidenceHash: string | null
  demo: boolean
  submittedBy: string
  submittedAt: string
}

export const versioned = ({ id, name, version }: Versioned): Versioned => ({ id, name, version })

export function whyBlocked({ run, attempt }: LoadedRelease): string {
  const { result, reasons } = summaryOf(run).gate

  if (result === 'blocked') return reasons[0] ?? ''
  if (verifiedHashOf(run) === null && run.status !== 'completed') {
    return 'Its run is being worked on, or was interrupted.'
  }
  if (result === 'incomplete') return reasons[0] ?? ''
  return `The run's evidence is no longer what attempt ${attempt.number} submitted.`
}

function cause(loaded: LoadedRelease): string {
  const { state, seats, standing, objection } = loaded.decision
  const empty = seats.filter((seat) => seat.approval === null).map(({ domain }) => domain)
  const given = `${formatCount(seats.length - empty.length)} of ${counted(seats.length, 'required review')} approved`

  if (state === 'blocked') return whyBlocked(loaded)
  if (objection !== null) {
    const objections = standing.filter(({ kind }) => kind === objection)
    const names = listed(objections.map(({ reviewer }) => reviewer))
    return `${names} ${VERDICT_DEEDS[objection]} for ${listed(objections.map(({ domain }) => domain))}.`
  }
  return state === 'ready' ? `${given}.` : `${given}, waiting for ${listed(empty)}.`
}

export async function viewRelease(client: Client, loaded: LoadedRelease): Promise<Release> {
  const { release, attempt, run, decision, barred } = loaded
  const staffing = staffSeats(decision.seats, await loadPanel(client, release), barred)

  return {
    id: release.id,
    attempt: attempt.number,
    state: decision.state,
    required: decision.seats.map(({ domain, verdict }) => ({
      domain,
      reviewer: verdict?.reviewer ?? null,
      verdict: verdict?.kind ?? null,
    })),
    headline: `${RELEASE_LABELS[decision.state]}: ${cause(loaded)}`,
    unfillable: decision.seats
      .filter(({ position }) => staffing[position]?.unfillable)
      .map(({ domain }) => domain),
    override: decision.seats.some(({ approval }) => approval?.override),
    runId: run.id,
    agent: versioned(run.agent),
    suite: versioned(run.suite),
    gate: summaryOf(run).gate,
    evidenceHash: attempt.evidenceHash,
    demo: release.demo,
    submittedBy: attempt.submittedBy,
    submittedAt: attempt.createdAt.toISOString(),
  }
}
