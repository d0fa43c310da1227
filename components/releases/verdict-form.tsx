import { type ReactNode, useState } from 'react'
import { type ActionOf, useAction } from '@/components/data/use-action'
import { Button } from '@/components/ui/button'
import { Select, TextArea } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { Problem } from '@/components/ui/problem'
import { visible } from '@/components/ui/visible'
import { counted } from '@/lib/common/format'
import { VERDICT_DEEDS } from '@/lib/gate/release-wording'
import type { Review } from '@/lib/operations/get-review'
import type { giveVerdict } from '@/lib/operations/give-verdict'
import type { Release } from '@/lib/releases/release-view'

export type Decide = ActionOf<typeof giveVerdict>

type Mine = NonNullable<Review['mine']>
type Choice = Mine['allowed'][number]
type Props = {
  release: Release
  mine: Mine
  trialIds: string[]
  decide: Decide
  onDone: () => void
}

const CHOICES: Record<Choice, { label: string; hint?: string }> = {
  approve: { label: 'Approve' },
  request_changes: { label: 'Request changes', hint: 'Sends it back for a new attempt.' },
  reject: { label: 'Reject', hint: 'This version cannot be submitted again.' },
  withdraw: { label: 'Withdraw my verdict' },
}

const OVERRIDE = {
  label: 'Approve as an override',
  hint: 'The gate was not met, and the record will say so.',
}

function VerdictChoices({ mine }: Pick<Props, 'mine'>): ReactNode {
  return (
    <fieldset className="flex flex-col gap-2">
      <legend className="sr-only">Verdict</legend>
      {mine.allowed.map((choice) => {
        const overrides = choice === 'approve' && mine.approvalOverrides
        const { label, hint } = overrides ? OVERRIDE : CHOICES[choice]

        return (
          <label
            key={choice}
            className="grid cursor-pointer grid-cols-[auto_1fr] gap-x-2 font-medium"
          >
            <input
              type="radio"
              name="verdict"
              value={choice}
              required
              className="mt-0.5 size-4 accent-accent"
            />
            {label}
            {hint && <span className="col-start-2 text-xs font-normal text-muted">{hint}</span>}
          </label>
        )
      })}
    </fieldset>
  )
}

export function VerdictForm({ release, mine, trialIds, decide, onDone }: Props): ReactNode {
  // The page follows a new attempt by itself, but a verdict is about the one that its author read.
  const [attempt, setAttempt] = useState(release.attempt)
  const [given, setGiven] = useState(0)
  const deciding = useAction(decide, () => {
    setGiven(given + 1)
    onDone()
  })
  const outdated = attempt !== release.attempt

  return (
    <div className="flex flex-col gap-3 rounded-lg border p-3 wrap-anywhere">
      {mine.verdict && (
        <output>
          You {VERDICT_DEEDS[mine.verdict.kind]} for {visible(mine.verdict.domain)}.
        </output>
      )}
      {mine.obstacle && <p className="text-muted">{visible(mine.obstacle)}</p>}

      {mine.allowed.length > 0 && (
        <details key={given} open={mine.verdict === null}>
          <summary className={mine.verdict ? 'cursor-pointer text-accent in-open:mb-2' : 'hidden'}>
            Change my verdict
          </summary>
          <Form
            onSubmit={(values) =>
              deciding.mutate({
                releaseId: release.id,
                attempt,
                verdict: values('verdict') as Choice,
                reason: values('reason'),
                domain: values('domain') || mine.domains[0],
                trialIds,
              })
            }
          >
            {mine.domains.length > 1 && (
              <Select label="Seat" name="domain" hint="One person fills one seat.">
                {mine.domains.map((domain) => (
                  <option key={domain} value={domain}>
                    {visible(domain)}
                  </option>
                ))}
              </Select>
            )}
            <VerdictChoices mine={mine} />
            <TextArea
              label="Reason"
              name="reason"
              rows={3}
              required
              minLength={10}
              maxLength={5000}
              hint={
                trialIds.length > 0
                  ? `It links to ${counted(trialIds.length, 'trial')}.`
                  : 'Ten characters or more.'
              }
            />
            <Problem
              error={
                outdated
                  ? `Attempt ${release.attempt} replaced the evidence while this page was open.`
                  : deciding.error
              }
            />
            {outdated && (
              <Button onClick={() => setAttempt(release.attempt)}>
                I have read attempt {release.attempt}
              </Button>
            )}
            <Button type="submit" variant="primary" disabled={deciding.isPending || outdated}>
              Record my verdict
            </Button>
          </Form>
        </details>
      )}
    </div>
  )
}
