import Link from 'next/link'
import { type ReactNode, useEffect } from 'react'
import { useOperation } from '@/components/data/use-operation'
import { Problem } from '@/components/ui/problem'
import { Skeleton } from '@/components/ui/skeleton'
import { counted } from '@/lib/common/format'
import type { Run } from '@/lib/engine/run-view'
import { trialLabel } from '@/lib/gate/wording'
import { GraphView, loadDrawing } from './graph-view'
import { useEdgeId } from './use-edge'
import { describeCalls, describeEnds } from './wording'

/** The graph summed over a run's trials. An edge leads to its events in those trials. */
export function RunGraph({ run }: { run: Run }): ReactNode {
  const [chosen, setChosen] = useEdgeId()
  const { data: graph, error } = useOperation(
    'getRunGraph',
    { runId: run.id },
    { revision: `${run.status} ${run.finishedAt}` },
  )
  // While the server is still adding the graph up.
  useEffect(() => void loadDrawing(), [])

  if (!graph) return error ? <Problem error={error} /> : <Skeleton rows={8} />
  if (graph.trials === 0) return <p className="text-muted">It appears once this row has trials.</p>

  const edge = graph.edges.find(({ id }) => id === chosen)
  const traceUrl = (trial: string): string =>
    `/runs/${run.id}?${new URLSearchParams({ trial, edge: chosen ?? '' }).toString()}`

  return (
    <>
      <div aria-live="polite" className="flex flex-wrap gap-x-3">
        <p className="text-muted">
          {edge
            ? `${describeEnds(edge)} is in ${counted(edge.trials, 'trial')}. See its events in:`
            : `Summed over ${counted(graph.trials, 'trial')}. Choose an edge to see its events.`}
        </p>
        {edge?.samples.map(({ trial, ...sample }) => (
          <Link
            key={trial.id}
            href={traceUrl(trial.id)}
            prefetch={false}
            title={describeCalls(sample)}
            className="text-accent hover:underline"
          >
            {trial.caseId}, {trialLabel({ ...trial, fault: null })}
            {sample.errors > 0 && <span className="text-bad"> ({sample.errors} failed)</span>}
          </Link>
        ))}
      </div>
      <GraphView graph={graph} chosen={chosen} onChoose={setChosen} />
    </>
  )
}
