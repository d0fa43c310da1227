import { UndirectedGraph } from 'graphology'
import betweennessCentrality from 'graphology-metrics/centrality/betweenness'
import { degreeCentrality } from 'graphology-metrics/centrality/degree'
import type { Graph } from '@/lib/trace/graph'

export type Centrality = { agent: string; work: number; degree: number; betweenness: number }

/**
 * Each agent's place among all the agents and tools. Edges count in both directions, since replies
 * flow back along them; nothing would otherwise pass through a manager.
 */
export function centralityOf({ nodes, edges }: Graph): Centrality[] {
  const graph = new UndirectedGraph()
  for (const { id } of nodes) graph.addNode(id)
  for (const { source, target } of edges) graph.mergeEdge(source, target)

  const degree = graph.order > 1 ? degreeCentrality(graph) : {}
  const between = graph.order > 2 ? betweennessCentrality(graph, { getEdgeWeight: null }) : {}

  return nodes
    .filter(({ kind }) => kind === 'agent')
    .map(({ id, label, work }) => ({
      agent: label,
      work,
      degree: degree[id] ?? 0,
      betweenness: between[id] ?? 0,
    }))
}
