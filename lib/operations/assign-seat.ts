import * as z from 'zod'
import { domainKey, emailField } from '@/lib/auth/users'
import { TrialgateError } from '@/lib/common/errors'
import { staffSeats } from '@/lib/gate/release-routing'
import { isOpen, loadRelease, RELEASES } from '@/lib/releases/load-release'
import { loadPanel } from '@/lib/releases/panel'
import { viewRelease } from '@/lib/releases/release-view'
import { auditRelease, settleRelease } from '@/lib/releases/settle-release'
import { labelField } from '@/lib/suites/fields'
import { idField } from './inputs'
import { defineOperation } from './operation'

/** Lets a reviewer fill a seat that nobody else can. There is no way to waive one. */
export const assignSeat = defineOperation({
  permission: 'administer',
  input: z.object({ releaseId: idField, domain: labelField, email: emailField }),

  handler: ({ database, actor }, { releaseId, email, ...input }) =>
    database.write(RELEASES, async (transaction) => {
      const domain = domainKey(input.domain)
      const loaded = await loadRelease(transaction, releaseId)
      const { decision, barred } = loaded
      if (!isOpen(loaded)) throw new TrialgateError('conflict', 'This release is no longer open.')

      const panel = await loadPanel(transaction, loaded.release)
      const staffing = staffSeats(decision.seats, panel, barred)
      const position = decision.seats.findIndex(
        (seat, index) => seat.domain === domain && staffing[index]?.unfillable,
      )
      if (position < 0) {
        const message = `This release has no seat for ${domain} that nobody can fill.`
        throw new TrialgateError('conflict', message)
      }

      const reviewer = panel.reviewers.find((candidate) => candidate.email === email)
      if (!reviewer) throw new TrialgateError('not_found', `${email} is not an active reviewer.`)
      if (barred.includes(reviewer.id)) {
        const message = `${email} launched this run or submitted it, and so cannot review it.`
        throw new TrialgateError('conflict', message)
      }

      await transaction.releaseSeat.updateMany({
        where: { releaseId, position },
        data: { assigneeId: reviewer.id },
      })
      const details = { domain, reviewer: email }
      await auditRelease(transaction, loaded, { actor: actor.name, action: 'seat.assign', details })

      return viewRelease(transaction, await settleRelease(transaction, releaseId, actor.name))
    }),
})
