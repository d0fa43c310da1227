import { useQueryClient } from '@tanstack/react-query'
import { ChevronDown, ChevronUp, X } from 'lucide-react'
import { type ReactNode, useEffect, useEffectEvent } from 'react'
import { useOperation } from '@/components/data/use-operation'
import { Button } from '@/components/ui/button'
import { OutcomeBadge } from '@/components/ui/outcome'
import { Problem } from '@/components/ui/problem'
import { Skeleton } from '@/components/ui/skeleton'
import { TraceView } from './trace-view'

type Props = {
  trialId: string
  /** The trials on screen, in order, for stepping through. */
  siblings: readonly string[]
  /** Changes when a retry or a rescoring may have replaced the trial. */
  revision: string
  onSelect: (trialId: string | null) => void
}

const DAMAGED =
  "This trial's stored evidence does not match its hash, so it counts for nothing and is not shown."

function useShortcuts(shortcuts: Record<string, (() => void) | undefined>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const typing =
      event.target instanceof Element && event.target.closest('input, select, textarea')
    if (!typing && !event.metaKey && !event.ctrlKey && !event.altKey) shortcuts[event.key]?.()
  })

  useEffect(() => {
    document.addEventListener('keydown', onKey)
    return () => document.removeEventListener('keydown', onKey)
  }, [])
}

/** One trial beside the grid. On a narrow screen it covers the page. */
export function TrialPanel({ trialId, siblings, revision, onSelect }: Props): ReactNode {
  const { data: trial, error } = useOperation('getTrial', { trialId }, { revision })
  const queryClient = useQueryClient()

  const position = siblings.indexOf(trialId)
  const stepTo = (id: string | undefined): (() => void) | undefined =>
    id ? () => onSelect(id) : undefined
  const previous = stepTo(siblings[position - 1])
  const next = stepTo(siblings[position + 1])
  const close = (): void => onSelect(null)
  useShortcuts({ j: next, k: previous, Escape: close })

  // Reading a damaged trial changes the run's gate.
  const damaged = trial?.doubt === 'damaged'
  useEffect(() => {
    if (damaged) void queryClient.invalidateQueries({ queryKey: ['getRun'] })
  }, [damaged, queryClient])

  return (
    <aside
      aria-label="Trial"
      className="flex flex-col overflow-hidden bg-canvas max-lg:fixed max-lg:inset-0 max-lg:z-10 lg:sticky lg:top-4 lg:h-[calc(100dvh-12.5rem)] lg:min-h-96 lg:rounded-lg lg:border"
    >
      <header className="flex h-11 shrink-0 items-center gap-2 border-b bg-surface pr-1.5 pl-4">
        {trial && <OutcomeBadge outcome={trial.outcome} />}
        <h2 className="min-w-0 flex-1 truncate font-semibold">
          {trial?.caseId ?? 'Trial'}{' '}
          {trial && <span className="font-normal text-muted">repeat {trial.repeat}</span>}
        </h2>
        <div className="flex">
          <Button
            variant="quiet"
            icon={ChevronUp}
            label="Previous trial (k)"
            disabled={!previous}
            onClick={previous}
          />
          <Button
            variant="quiet"
            icon={ChevronDown}
            label="Next trial (j)"
            disabled={!next}
            onClick={next}
          />
          <Button variant="quiet" icon={X} label="Close (Esc)" onClick={close} />
        </div>
      </header>

      {trial?.trace ? (
        <TraceView key={trial.id} trial={trial} trace={trial.trace} />
      ) : (
        <div className="p-4">
          {error || damaged ? <Problem error={error ?? DAMAGED} /> : <Skeleton rows={5} />}
        </div>
      )}
    </aside>
  )
}
