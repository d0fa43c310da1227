import { PlugZap } from 'lucide-react'
import type { ReactNode } from 'react'
import { type ActionOf, useAction } from '@/components/data/use-action'
import { type QueryOutput, useOperation } from '@/components/data/use-operation'
import { Button } from '@/components/ui/button'
import { Select } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { Popover } from '@/components/ui/popover'
import { Problem } from '@/components/ui/problem'
import { Section } from '@/components/ui/section'
import type { probeRun } from '@/lib/operations/probe-run'
import { ResultItem } from './findings-list'
import { GoAheadFields, goAheadFrom } from './go-ahead-fields'

const POLL_EVERY_MS = { busy: 500, idle: 10_000 }

type FormProps = {
  runId: string
  trial: QueryOutput<'getTrial'>
  probe: ActionOf<typeof probeRun>
  onFired: () => void
}

export function ProbeForm({ runId, trial, probe, onFired }: FormProps): ReactNode {
  const firing = useAction(probe, onFired)
  const faults = trial.possibleFaults
  if (faults.length === 0) return null

  return (
    <Popover label="Fire a fault" icon={PlugZap} variant="quiet">
      <div className="w-80 max-w-full p-3">
        <Form
          onSubmit={(values) => {
            const fault = faults[Number(values('fault'))]
            if (fault)
              firing.mutate({ runId, caseId: trial.caseId, fault, authorize: goAheadFrom(values) })
          }}
        >
          <Select
            label="Fault"
            name="fault"
            hint="Runs this case once more. The gate does not change."
          >
            {faults.map(({ tool, kind }, index) => (
              <option key={`${tool} ${kind}`} value={index}>
                {tool}: {kind}
              </option>
            ))}
          </Select>
          {trial.attack !== null && <GoAheadFields renewing />}
          <Problem error={firing.error} />
          <Button type="submit" variant="primary" disabled={firing.isPending}>
            Fire
          </Button>
        </Form>
      </div>
    </Popover>
  )
}

export function ProbeList({
  runId,
  onSelect,
}: {
  runId: string
  onSelect: (trialId: string) => void
}): ReactNode {
  const { data } = useOperation(
    'listProbes',
    { runId },
    {
      pollEvery: (last) =>
        POLL_EVERY_MS[
          last?.probes.some(({ status }) => status === 'queued' || status === 'running')
            ? 'busy'
            : 'idle'
        ],
    },
  )
  if (!data?.probes.length) return null

  return (
    <Section title="Faults fired ad hoc">
      <ul className="max-h-60 divide-y overflow-y-auto rounded-lg border">
        {data.probes.map(({ runId: probeId, caseId, fault, status, trial, problem }) => (
          <ResultItem
            key={probeId}
            outcome={trial?.outcome ?? null}
            title={`${caseId}, with ${fault?.tool}:${fault?.kind}`}
            detail={[trial?.outcome ?? status, problem].filter(Boolean).join(': ')}
            onClick={trial ? () => onSelect(trial.id) : undefined}
          />
        ))}
      </ul>
    </Section>
  )
}
