import * as z from 'zod'
import { findRun } from '@/lib/db/runs'
import { staffSeats } from '@/lib/gate/release-routing'
import { barredFrom } from '@/lib/releases/load-release'
import { loadPanel } from '@/lib/releases/panel'
import { planSubmission } from '@/lib/releases/plan-submission'
import { idField } from './inputs'
import { defineOperation } from './operation'

/** What `openRelease` would do with a run, and who could then review it. */
export const previewRelease = defineOperation({
  permission: 'read',
  input: z.object({ runId: idField }),

  async handler({ database: { read }, actor }, { runId }) {
    const run = await findRun(read, runId)
    const { plan, open, existing, obstacle } = await planSubmission(read, run, actor)

    const submitters = (open?.attempts ?? []).map(({ submittedById }) => submittedById)
    const staffing = staffSeats(
      plan.seats.map((seat) => ({ ...seat, approval: null })),
      await loadPanel(read),
      barredFrom([run, ...plan.companions], [actor.id, ...submitters]),
    )

    return {
      obstacle,
      blocked: run.gate === 'blocked',
      existingId: existing?.release.id ?? null,
      replaces: open && {
        attempt: open.attempt.number,
        approvals: open.decision.seats.filter(({ approval }) => approval).length,
      },
      seats: plan.seats.map(({ position, domain }) => ({
        position,
        domain,
        candidates: staffing[position]?.candidates.map(({ email }) => email) ?? [],
        unfillable: staffing[position]?.unfillable ?? true,
      })),
    }
  },
})
