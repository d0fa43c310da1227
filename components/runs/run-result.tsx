import type { ReactNode } from 'react'
import { ReleaseBadge } from '@/components/releases/release-badge'
import { GateBadge } from '@/components/ui/outcome'
import type { Run } from '@/lib/engine/run-view'

/** A run's gate result. Wherever it shows, the state of its release shows beside it. */
export function RunResult({ run }: { run: Run }): ReactNode {
  return (
    <span className="inline-flex flex-wrap gap-1 align-top">
      <GateBadge result={run.gate.result} />
      {run.release && <ReleaseBadge state={run.release.state} />}
    </span>
  )
}
