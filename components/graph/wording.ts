import { visible } from '@/components/ui/visible'
import { clip, counted } from '@/lib/common/format'
import type { GraphEdge } from '@/lib/trace/graph'

/** A node's id is its kind, a colon and its name, which an agent may have made up. */
export const nameOf = (id: string): string => visible(clip(id.slice(id.indexOf(':') + 1), 40))

export const describeEnds = ({ source, target }: GraphEdge): string =>
  `${nameOf(source)} → ${nameOf(target)}`

export function describeCalls({ calls, errors }: Pick<GraphEdge, 'calls' | 'errors'>): string {
  return counted(calls, 'call') + (errors > 0 ? `, ${errors} failed` : '')
}
