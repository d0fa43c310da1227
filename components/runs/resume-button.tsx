import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Input } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { Popover } from '@/components/ui/popover'
import { formatUsd } from '@/lib/common/format'
import type { Run } from '@/lib/engine/run-view'
import type { InputOf } from '@/lib/operations/operation'
import type { resumeRun } from '@/lib/operations/resume-run'
import { GoAheadFields, goAheadFrom } from './go-ahead-fields'

type ResumeProps = {
  run: Pick<Run, 'spend' | 'attackCases' | 'sweepId'>
  button: { label: string; icon: LucideIcon; variant?: 'primary' }
  pending: boolean
  resume: (input: Omit<InputOf<typeof resumeRun>, 'runId'>) => void
}

/** A cap or a lapsed authorization may be what stopped the run, so it asks for those first. */
export function ResumeButton({
  run,
  button: { label, ...look },
  pending,
  resume,
}: ResumeProps): ReactNode {
  const { capUsd, countedUsd } = run.spend
  if (capUsd === null && run.attackCases === 0) {
    return (
      <Button {...look} disabled={pending} onClick={() => resume({})}>
        {label}
      </Button>
    )
  }

  return (
    <Popover label={label} {...look}>
      <div className="w-80 max-w-full p-3">
        <Form
          onSubmit={(values) =>
            resume({
              maxCostUsd: capUsd === null ? undefined : Number(values('cap')),
              authorize: goAheadFrom(values),
            })
          }
        >
          {capUsd !== null && (
            <Input
              label="Spend cap (USD)"
              name="cap"
              type="number"
              min={0}
              step="any"
              required
              defaultValue={capUsd}
              hint={`For the whole ${run.sweepId ? 'sweep' : 'run'}. ${formatUsd(countedUsd)} is used.`}
            />
          )}
          {run.attackCases > 0 && <GoAheadFields renewing />}
          <Button type="submit" variant="primary" disabled={pending}>
            Go on
          </Button>
        </Form>
      </div>
    </Popover>
  )
}
