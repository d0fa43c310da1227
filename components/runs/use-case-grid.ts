import type { UseQueryResult } from '@tanstack/react-query'
import {
  type Preloaded,
  type QueryInput,
  type QueryOutput,
  useOperation,
} from '@/components/data/use-operation'
import type { Run } from '@/lib/engine/run-view'
import { isActive } from './run-status'

const POLL_EVERY_MS = 1000

/** While a run is active its grid is polled. Otherwise it is read again whenever the run changes. */
function revisionOf(run: Run): string {
  return isActive(run)
    ? 'active'
    : JSON.stringify([run.finishedAt, run.suite.id, run.trials, run.doubts])
}

export function useCaseGrid(
  run: Run,
  input: QueryInput<'listRunCases'>,
  initial: { run: Run; grid: Preloaded<'listRunCases'> },
): UseQueryResult<QueryOutput<'listRunCases'>> {
  const revision = revisionOf(run)

  return useOperation('listRunCases', input, {
    revision,
    keepPrevious: true,
    preloaded: revision === revisionOf(initial.run) ? initial.grid : undefined,
    pollEvery: isActive(run) ? () => POLL_EVERY_MS : undefined,
  })
}
