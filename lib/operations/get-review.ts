import * as z from 'zod'
import type { Actor } from '@/lib/auth/permissions'
import { type Panel, seatsFor, staffSeats } from '@/lib/gate/release-routing'
import type { Standing, VerdictKind } from '@/lib/gate/release-state'
import { admitVerdict } from '@/lib/releases/admit-verdict'
import { loadHistory } from '@/lib/releases/history'
import {
  isOpen,
  type LoadedRelease,
  needsOverride,
  type VerdictRow,
} from '@/lib/releases/load-release'
import { loadPanel } from '@/lib/releases/panel'
import { viewRelease } from '@/lib/releases/release-view'
import { checkRelease } from './check-release'
import { idField } from './inputs'
import { defineOperation } from './operation'

type ShownVerdict = Pick<VerdictRow, 'reviewer' | 'model' | 'override' | 'domain'> & {
  kind: VerdictKind
}

/** What the caller may do here. With no verdict open to them, `obstacle` says why. */
type MyPart = {
  domains: string[]
  verdict: ShownVerdict | null
  allowed: (VerdictKind | 'withdraw')[]
  obstacle: string | null
  approvalOverrides: boolean
}

function showVerdict(row: Standing<VerdictRow>): ShownVerdict {
  const { kind, reviewer, model, override, domain } = row
  return { kind, reviewer, model, override, domain }
}

function myPart(loaded: LoadedRelease, panel: Panel, actor: Actor): MyPart | null {
  const { decision, attempt, barred } = loaded
  const reviewer = panel.reviewers.find(({ id }) => id === actor.id)
  if (!reviewer) return null

  const own = decision.standing.find(({ reviewerId }) => reviewerId === actor.id)
  const answers = (['approve', 'request_changes', 'reject', 'withdraw'] as const).map((verdict) => {
    const request = { reviewerId: actor.id, attempt: attempt.number, verdict }
    const admission = admitVerdict(loaded, panel, request)
    return { verdict, refusal: 'error' in admission ? admission.error.message : null }
  })

  return {
    domains: [...new Set(seatsFor(reviewer, decision, panel, barred).map(({ domain }) => domain))],
    verdict: own ? showVerdict(own) : null,
    allowed: answers.filter(({ refusal }) => refusal === null).map(({ verdict }) => verdict),
    obstacle: answers[0]?.refusal ?? null,
    approvalOverrides: needsOverride(loaded),
  }
}

/** A release for its page: the seats, the caller's part in it, and its history. */
export const getReview = defineOperation({
  permission: 'read',
  input: z.object({
    releaseId: idField,
    /** Checks the evidence first, if the run is small enough for a page to wait for. */
    verify: z.boolean().default(false),
  }),

  async handler({ database, actor }, { releaseId, verify }) {
    const loaded = await checkRelease(database, releaseId, verify ? 'when-quick' : 'never')
    const { decision, barred, attempt } = loaded
    const panel = await loadPanel(database.read, loaded.release)
    const staffing = staffSeats(decision.seats, panel, barred)

    return {
      release: await viewRelease(database.read, loaded),
      open: isOpen(loaded),
      note: JSON.parse(attempt.note) as string,
      seats: decision.seats.map(({ position, domain }) => ({
        position,
        domain,
        verdicts: decision.standing.filter(({ seat }) => seat === position).map(showVerdict),
        candidates: staffing[position]?.candidates.map(({ email }) => email) ?? [],
        unfillable: staffing[position]?.unfillable ?? false,
      })),
      assignable: (await loadPanel(database.read)).reviewers
        .filter(({ id }) => !barred.includes(id))
        .map(({ email }) => email),
      mine: myPart(loaded, panel, actor),
      history: await loadHistory(database.read, releaseId),
    }
  },
})

export type Review = Awaited<ReturnType<typeof getReview>>
