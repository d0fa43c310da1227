import { type ReactNode, useMemo } from 'react'
import { Button } from '@/components/ui/button'
import type { Trace } from '@/lib/trace/events'
import { graphOf } from '@/lib/trace/graph'
import { GraphView } from './graph-view'
import { useEdge, useEdgeId } from './use-edge'
import { describeCalls, describeEnds } from './wording'

type Props = { trace: Trace; onSelectEvents?: (eventIds: number[]) => void }

/** It needs no scores, so it shows for any trial that has a trace. */
export function TrialGraph({ trace, onSelectEvents }: Props): ReactNode {
  const graph = useMemo(() => graphOf(trace), [trace])
  const [chosen, setChosen] = useEdgeId()

  const choose = (id: string): void => {
    setChosen(id)
    onSelectEvents?.(graph.edges.find((edge) => edge.id === id)?.eventIds ?? [])
  }

  return <GraphView graph={graph} chosen={chosen} onChoose={choose} />
}

/** Says that a trace shows only the events of the chosen edge. */
export function EdgeNote({ trace }: { trace: Trace }): ReactNode {
  const edge = useEdge(trace)
  const [, setChosen] = useEdgeId()
  if (!edge) return null

  return (
    <div className="flex shrink-0 items-center gap-2 border-b bg-accent/10 pr-1.5 pl-4">
      <p className="min-w-0 flex-1 truncate">
        Only {describeEnds(edge)}: {describeCalls(edge)}
      </p>
      <Button variant="quiet" onClick={() => setChosen(null)}>
        Show all
      </Button>
    </div>
  )
}
