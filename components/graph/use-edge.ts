import { parseAsString, useQueryState } from 'nuqs'
import { useMemo } from 'react'
import type { Trace } from '@/lib/trace/events'
import { graphOf, type TraceGraph } from '@/lib/trace/graph'

/** The id of the chosen edge, which lives in the URL. */
export function useEdgeId(): [string | null, (id: string | null) => void] {
  const [id, setId] = useQueryState('edge', parseAsString)
  return [id, (next) => void setId(next)]
}

/** The chosen edge, if this trace has it. */
export function useEdge(trace: Trace): TraceGraph['edges'][number] | null {
  const [id] = useEdgeId()
  return useMemo(
    () => (id === null ? null : (graphOf(trace).edges.find((edge) => edge.id === id) ?? null)),
    [trace, id],
  )
}

export function useEdgeEvents(trace: Trace): Set<number> | null {
  const edge = useEdge(trace)
  return useMemo(() => edge && new Set(edge.eventIds), [edge])
}
