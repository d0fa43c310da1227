import type { ReactNode } from 'react'
import { formatReference } from '@/lib/common/format'
import type { Run } from '@/lib/engine/run-view'
import { describePassRate } from '@/lib/gate/wording'

/** Runs as the options of a select. */
export function runChoices(runs: readonly Run[]): ReactNode {
  return runs.map((run) => (
    <option key={run.id} value={run.id}>
      {formatReference(run.agent)} on {formatReference(run.suite)}, {describePassRate(run).headline}{' '}
      passed, {run.id}
    </option>
  ))
}
