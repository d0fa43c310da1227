import clsx from 'clsx'
import type { ReactNode } from 'react'
import { OUTCOME_LOOKS } from '@/components/ui/outcome'
import { Section } from '@/components/ui/section'
import { visible } from '@/components/ui/visible'
import { capitalised, counted } from '@/lib/common/format'
import type { Run } from '@/lib/engine/run-view'
import type { Outcome } from '@/lib/trace/scores'
import { NO_GRID_FILTER, type SetGridParams } from './params'

type ItemProps = { outcome: Outcome | null; title: string; detail: string; onClick?: () => void }

export function ResultItem({ outcome, title, detail, onClick }: ItemProps): ReactNode {
  const { icon: Icon, text } = OUTCOME_LOOKS[outcome ?? 'unscored']

  return (
    <li>
      <button
        type="button"
        disabled={!onClick}
        onClick={onClick}
        className="flex w-full gap-2 px-3 py-1.5 text-left -outline-offset-2 enabled:cursor-pointer enabled:hover:bg-surface"
      >
        <Icon size={14} className={clsx('mt-[3px] shrink-0', text, !outcome && 'invisible')} />
        <span className="min-w-0 wrap-anywhere">
          {visible(title)}
          <span className="block text-xs text-muted">{visible(detail)}</span>
        </span>
      </button>
    </li>
  )
}

/** A run's findings grouped by cause. Each leads to its cases. */
export function FindingsList({
  run,
  setParams,
}: {
  run: Run
  setParams: SetGridParams
}): ReactNode {
  if (run.findings.length === 0) return null

  return (
    <Section title="Findings">
      <ul className="max-h-80 divide-y overflow-y-auto rounded-lg border">
        {run.findings.map(({ dimension, cause, outcome, severity, trials }) => (
          <ResultItem
            key={`${dimension} ${outcome} ${cause}`}
            outcome={outcome}
            title={capitalised(cause)}
            detail={`${counted(trials, 'trial')} · ${dimension}, ${outcome === 'failed' ? severity : outcome}`}
            onClick={() => setParams({ ...NO_GRID_FILTER, cause })}
          />
        ))}
      </ul>
    </Section>
  )
}
