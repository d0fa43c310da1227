import clsx from 'clsx'
import { Split, X } from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import { type QueryOutput, useOperation } from '@/components/data/use-operation'
import { EventRow } from '@/components/trace/event-row'
import { findingsByEvent } from '@/components/trace/findings'
import { Button } from '@/components/ui/button'
import { OutcomeBadge } from '@/components/ui/outcome'
import { Problem } from '@/components/ui/problem'
import { SidePanel, useShortcuts } from '@/components/ui/side-panel'
import { Skeleton } from '@/components/ui/skeleton'
import { VirtualList } from '@/components/ui/virtual-list'

const SIDES = ['base', 'candidate'] as const
const TWO_COLUMNS = 'grid grid-cols-2 gap-x-4'

function Steps({ traces }: { traces: QueryOutput<'compareTraces'> }): ReactNode {
  const { steps, parting } = traces
  const focus = useMemo(() => (parting > 0 ? { index: parting } : null), [parting])
  const findings = useMemo(
    () => ({
      base: findingsByEvent(traces.base.scores),
      candidate: findingsByEvent(traces.candidate.scores),
    }),
    [traces],
  )
  const spanMs = useMemo(
    () =>
      steps.reduce(
        (latest, step) => Math.max(latest, step.base?.endMs ?? 0, step.candidate?.endMs ?? 0),
        0,
      ),
    [steps],
  )

  // A step that both took is shown once, across the panel.
  const hasFindings = (step: (typeof steps)[number]): boolean =>
    SIDES.some((side) => findings[side].has(step[side]?.id ?? -1))

  return (
    <>
      <div className={clsx(TWO_COLUMNS, 'shrink-0 border-b px-4 py-2')}>
        {SIDES.map((side) => (
          <p key={side} className="truncate">
            <span className="font-medium capitalize">{side}</span>{' '}
            <span className="text-muted">repeat {traces[side].repeat}</span>{' '}
            <OutcomeBadge outcome={traces[side].outcome} />
          </p>
        ))}
        {parting < 0 && (
          <p className="col-span-2 mt-1 text-muted">The two agents took the same steps.</p>
        )}
      </div>

      <VirtualList label="Aligned traces" items={steps} focus={focus}>
        {(step, index) => (
          <div
            className={clsx(
              (!step.same || hasFindings(step)) && TWO_COLUMNS,
              index === parting && '-mx-2 rounded-lg bg-warn/5 p-2 ring-1 ring-warn',
            )}
          >
            {index === parting && (
              <p className="col-span-2 mb-1.5 flex items-center gap-1.5 font-medium text-warn">
                <Split size={14} /> The traces part here
              </p>
            )}
            {SIDES.slice(0, step.same && !hasFindings(step) ? 1 : 2).map((side) => {
              const event = step[side]
              return event ? (
                <EventRow
                  key={side}
                  event={event}
                  spanMs={spanMs}
                  findings={findings[side].get(event.id) ?? []}
                />
              ) : (
                <p key={side} className="rounded-md border border-dashed p-2 text-xs text-muted">
                  No such step
                </p>
              )
            })}
          </div>
        )}
      </VirtualList>
    </>
  )
}

export function AlignedTraces({
  onClose,
  ...input
}: {
  baseId: string
  candidateId: string
  caseId: string
  onClose: () => void
}): ReactNode {
  const { data, error } = useOperation('compareTraces', input)
  useShortcuts({ Escape: onClose })

  const header = (
    <>
      <h2 className="min-w-0 flex-1 truncate font-semibold">{input.caseId}</h2>
      <Button variant="quiet" icon={X} label="Close (Esc)" onClick={onClose} />
    </>
  )

  return (
    <SidePanel label="Both traces" header={header}>
      {data ? (
        <Steps key={input.caseId} traces={data} />
      ) : (
        <div className="p-4">{error ? <Problem error={error} /> : <Skeleton rows={5} />}</div>
      )}
    </SidePanel>
  )
}
