import clsx from 'clsx'
import type { ReactNode } from 'react'
import { type ActionOf, useAction } from '@/components/data/use-action'
import { Button } from '@/components/ui/button'
import { CONTROL } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { Problem } from '@/components/ui/problem'
import { Tag } from '@/components/ui/tag'
import { visible } from '@/components/ui/visible'
import { VERDICT_DEEDS } from '@/lib/gate/release-wording'
import type { assignSeat } from '@/lib/operations/assign-seat'
import type { Review } from '@/lib/operations/get-review'
import { SeatCandidates } from './seat-candidates'
import { VERDICT_LOOKS } from './verdict-looks'

export type Assign = ActionOf<typeof assignSeat>

type AssignProps = { review: Review; seat: Review['seats'][number]; assign: Assign }

function AssignForm({ review, seat: { domain, candidates }, assign }: AssignProps): ReactNode {
  const others = review.assignable.filter((email) => !candidates.includes(email))
  const assigning = useAction(assign)
  if (others.length === 0) {
    return <p className="text-muted">First give someone else the role reviewer, under Admin.</p>
  }

  return (
    <Form
      onSubmit={(values) =>
        assigning.mutate({ releaseId: review.release.id, domain, email: values('email') })
      }
    >
      <div className="flex gap-2">
        <select
          name="email"
          aria-label={`Reviewer for ${visible(domain)}`}
          className={clsx(CONTROL, 'h-8 min-w-0 flex-1')}
        >
          {others.map((email) => (
            <option key={email}>{email}</option>
          ))}
        </select>
        <Button type="submit" disabled={assigning.isPending}>
          Assign
        </Button>
      </div>
      <Problem error={assigning.error} />
    </Form>
  )
}

/** Who has approved and who is missing. `assign` is null for anyone but an admin. */
export function SeatList({ review, assign }: { review: Review; assign: Assign | null }): ReactNode {
  const awaited = review.open && review.release.state !== 'blocked'

  return (
    <ul aria-label="Seats" className="divide-y rounded-lg border">
      {review.seats.map((seat) => (
        <li key={seat.position} className="flex flex-col gap-1 px-3 py-2 wrap-anywhere">
          <p className="font-medium">{visible(seat.domain)}</p>

          {seat.verdicts.map(({ kind, reviewer, model, override }) => {
            const { icon: Icon, text } = VERDICT_LOOKS[kind]
            return (
              <p key={reviewer} className="flex gap-1.5">
                <Icon size={14} className={clsx('mt-0.75 shrink-0', text)} />
                <span>
                  {visible(reviewer)} {VERDICT_DEEDS[kind]} {override && <Tag>Override</Tag>}
                  {model && (
                    <span className="block text-xs text-muted">Model: {visible(model)}</span>
                  )}
                </span>
              </p>
            )
          })}

          {seat.verdicts.length === 0 &&
            (awaited ? <SeatCandidates {...seat} /> : <p className="text-muted">No verdict</p>)}
          {awaited && seat.unfillable && assign && (
            <AssignForm review={review} seat={seat} assign={assign} />
          )}
        </li>
      ))}
    </ul>
  )
}
