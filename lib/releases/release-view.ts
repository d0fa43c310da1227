import { counted, formatCount, formatReference } from '@/lib/common/format'
import type { Client } from '@/lib/db/database'
import { summaryOf } from '@/lib/db/runs'
import type { Gate } from '@/lib/gate/decide-gate'
import { staffSeats } from '@/lib/gate/release-routing'
import { holds, type ReleaseState, type VerdictKind } from '@/lib/gate/release-state'
import { listed, RELEASE_LABELS } from '@/lib/gate/release-wording'
import type { LoadedRelease, SubmittedRun } from './load-release'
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
  /** The runs on the agent's other mandatory suites. */
  companions: { runId: string; suite: Versioned; gate: Gate }[]
  demo: boolean
  submittedBy: string
  submittedAt: string
}

const versioned = ({ id, name, version }: Versioned): Versioned => ({ id, name, version })

function describeDoubt({ run, verifiedHash }: SubmittedRun): string {
  const { result, reasons } = summaryOf(run).gate

  if (result !== 'blocked' && verifiedHash === null)
    return 'The run is being worked on, or was interrupted.'
  if (result === 'blocked' || result === 'incomplete') return reasons[0] ?? ''
  return "The run's evidence is no longer what was submitted."
}

export function whyBlocked({ run, evidence }: LoadedRelease): string {
  const cause = evidence.find((submitted) => !holds(submitted)) ?? evidence[0]
  const where = cause.run === run ? '' : `On ${formatReference(cause.run.suite)}: `
  return where + describeDoubt(cause)
}

function headlineOf(loaded: LoadedRelease): string {
  const { state, seats, standing, objection } = loaded.decision
  const empty = seats.filter((seat) => seat.approval === null).map(({ domain }) => domain)
  const given = `${formatCount(seats.length - empty.length)} of ${counted(seats.length, 'required review')} approved`

  const label = RELEASE_LABELS[state]

  if (state === 'blocked') return `${label}: ${whyBlocked(loaded)}`
  if (objection !== null) {
    const objections = standing.filter(({ kind }) => kind === objection)
    const names = listed(objections.map(({ reviewer }) => reviewer))
    return `${label} by ${names} for ${listed(objections.map(({ domain }) => domain))}.`
  }
  return `${label}: ${given}${state === 'ready' ? '' : `, waiting for ${listed(empty)}`}.`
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
    headline: headlineOf(loaded),
    unfillable: decision.seats
      .filter(({ position }) => staffing[position]?.unfillable)
      .map(({ domain }) => domain),
    override: decision.seats.some(({ approval }) => approval?.override),
    runId: run.id,
    agent: versioned(run.agent),
    suite: versioned(run.suite),
    gate: summaryOf(run).gate,
    evidenceHash: attempt.evidenceHash,
    companions: loaded.evidence.slice(1).map(({ run: other }) => ({
      runId: other.id,
      suite: versioned(other.suite),
      gate: summaryOf(other).gate,
    })),
    demo: release.demo,
    submittedBy: attempt.submittedBy,
    submittedAt: attempt.createdAt.toISOString(),
  }
}
