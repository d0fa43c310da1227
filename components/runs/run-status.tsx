import clsx from 'clsx'
import { LoaderCircle } from 'lucide-react'
import type { ReactNode } from 'react'
import { OUTCOME_LOOKS } from '@/components/ui/outcome'
import type { Run } from '@/lib/engine/run-view'
import { describeTrials } from '@/lib/gate/wording'
import { OUTCOMES } from '@/lib/trace/scores'

/** A run, or a sweep. */
type Work = Pick<Run, 'status'> & Partial<Pick<Run, 'task' | 'stopRequested'>>

export const isActive = (run: Work): boolean => run.status === 'queued' || run.status === 'running'

/** How often to read runs again. One at rest can still be resumed from elsewhere. */
export const pollingPace = (runs: readonly Work[] = []): number =>
  runs.some(isActive) ? 700 : 5000

export function RunStatus({ run }: { run: Work }): ReactNode {
  const doing = run.task === 'rescore' && isActive(run) ? 'rescoring' : run.status

  return (
    <span
      className={clsx(
        'inline-flex items-center gap-1 capitalize',
        isActive(run) ? 'text-accent' : 'text-muted',
      )}
    >
      {isActive(run) && <LoaderCircle size={13} className="motion-safe:animate-spin" />}
      {isActive(run) && run.stopRequested ? 'stopping' : doing}
    </span>
  )
}

/** A run's trials by outcome. What is left grey has no result. */
export function TrialBar({ run }: { run: Run }): ReactNode {
  return (
    <span
      title={describeTrials(run)}
      className="flex h-1.5 w-full overflow-hidden rounded-full bg-raised"
    >
      {OUTCOMES.filter((outcome) => run.trials[outcome] > 0).map((outcome) => (
        <span
          key={outcome}
          className={clsx('min-w-0.5 transition-[width]', OUTCOME_LOOKS[outcome].fill)}
          style={{ width: `${(100 * run.trials[outcome]) / run.trials.expected}%` }}
        />
      ))}
      <span className="sr-only">{describeTrials(run)}</span>
    </span>
  )
}
