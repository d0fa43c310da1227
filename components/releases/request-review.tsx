'use client'

import { Send, UsersRound } from 'lucide-react'
import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { type ActionOf, useAction } from '@/components/data/use-action'
import { type QueryOutput, useOperation } from '@/components/data/use-operation'
import { Button, ButtonLink } from '@/components/ui/button'
import { TextArea } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { Popover } from '@/components/ui/popover'
import { Problem } from '@/components/ui/problem'
import { visible } from '@/components/ui/visible'
import { counted } from '@/lib/common/format'
import type { openRelease } from '@/lib/operations/open-release'
import { POLL_MS } from './params'
import { SeatCandidates } from './seat-candidates'

type Props = { runId: string; submit: ActionOf<typeof openRelease> }

function SubmissionForm({
  runId,
  submit,
  preview,
}: Props & { preview: QueryOutput<'previewRelease'> }): ReactNode {
  const router = useRouter()
  const submitting = useAction(submit, ({ id }) => router.push(`/releases/${id}`))
  const { seats, replaces, blocked } = preview

  return (
    <Form onSubmit={(values) => submitting.mutate({ runId, note: values('note') })}>
      <div className="flex flex-col gap-2">
        <h2 className="font-semibold">
          It needs {counted(seats.length, 'review')}, each by another person
        </h2>
        <ul aria-label="Seats" className="max-h-64 divide-y overflow-y-auto rounded-lg border">
          {seats.map((seat) => (
            <li key={seat.position} className="px-3 py-1.5 wrap-anywhere">
              <p className="font-medium">{visible(seat.domain)}</p>
              <SeatCandidates {...seat} />
            </li>
          ))}
        </ul>
        {replaces && (
          <p>
            This replaces attempt {replaces.attempt} of the open release.
            {replaces.approvals > 0 &&
              ` Its ${counted(replaces.approvals, 'approval')} will not carry over.`}
          </p>
        )}
        {blocked && <p className="text-bad">This run is blocked, so nobody can approve it.</p>}
      </div>
      <TextArea label="Note for the reviewers" name="note" rows={3} maxLength={5000} />
      <Problem error={submitting.error} />
      <Button type="submit" variant="primary" disabled={submitting.isPending}>
        {replaces ? `Submit attempt ${replaces.attempt + 1}` : 'Open the release'}
      </Button>
    </Form>
  )
}

/** For a run's header: shows the seats, and then opens a release or its next attempt. */
export function RequestReview({ runId, submit }: Props): ReactNode {
  const { data, error } = useOperation('previewRelease', { runId }, { pollEvery: () => POLL_MS })

  if (data?.existingId) {
    return (
      <ButtonLink href={`/releases/${data.existingId}`} icon={UsersRound}>
        See the release
      </ButtonLink>
    )
  }

  const submittable = data?.obstacle === null
  return (
    <Popover
      label={submittable && data.replaces ? 'Submit a new attempt' : 'Request review'}
      icon={Send}
      variant={submittable && !data.blocked ? 'primary' : undefined}
    >
      <div className="flex w-104 max-w-full flex-col gap-2 p-3">
        <Problem error={error} />
        {!data && !error && <p className="text-muted">Working out the seats…</p>}
        {data?.obstacle && <p className="wrap-anywhere">{visible(data.obstacle)}</p>}
        {submittable && <SubmissionForm runId={runId} submit={submit} preview={data} />}
      </div>
    </Popover>
  )
}
