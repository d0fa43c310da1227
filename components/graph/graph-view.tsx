import clsx from 'clsx'
import type { Core } from 'cytoscape'
import { type ReactNode, useEffect, useEffectEvent, useMemo, useRef, useState } from 'react'
import { Cell, Row, ROW_LINK, Table } from '@/components/ui/table'
import { visible } from '@/components/ui/visible'
import { counted, formatCount } from '@/lib/common/format'
import { centralityOf } from '@/lib/stats/centrality'
import type { Graph } from '@/lib/trace/graph'
import { describeCalls, describeEnds } from './wording'

type Props = { graph: Graph; chosen: string | null; onChoose: (edgeId: string) => void }

const EDGE_COLUMNS = [{ label: 'Edge' }, { label: 'Calls', className: 'w-36 text-right' }]
const AGENT_COLUMNS = [
  { label: 'Agent' },
  { label: 'Steps', className: 'w-18 text-right' },
  { label: 'Degree', className: 'w-20 text-right' },
  { label: 'Betweenness', className: 'w-28 text-right' },
]

/** Cytoscape is large, so only a page that shows a graph loads it. */
export const loadDrawing = (): Promise<typeof import('./draw-graph')> => import('./draw-graph')

function Canvas({ graph, chosen, onChoose }: Props): ReactNode {
  const container = useRef<HTMLElement>(null)
  const [drawing, setDrawing] = useState<Core | null>(null)
  const choose = useEffectEvent(onChoose)

  useEffect(() => {
    let core: Core | undefined
    let wanted = true

    const draw = async (): Promise<void> => {
      const { drawGraph } = await loadDrawing()
      if (!wanted || !container.current) return

      core?.destroy()
      core = drawGraph(container.current, graph)
      core.on('tap', 'edge', ({ target }) => choose(target.id()))
      setDrawing(core)
    }
    const theme = new MutationObserver(() => void draw())
    theme.observe(document.documentElement, { attributeFilter: ['data-theme'] })
    void draw()

    const size = new ResizeObserver(() => core?.resize().fit(undefined, 14))
    if (container.current) size.observe(container.current)

    return () => {
      size.disconnect()
      wanted = false
      theme.disconnect()
      core?.destroy()
    }
  }, [graph])

  useEffect(() => {
    if (drawing?.destroyed() !== false) return
    drawing.edges('.chosen').removeClass('chosen')
    if (chosen !== null) drawing.getElementById(chosen).addClass('chosen')
  }, [drawing, chosen])

  return (
    <figure
      ref={container}
      aria-label={`A graph of ${counted(graph.nodes.length, 'node')}, whose edges are listed after it`}
      aria-busy={drawing === null}
      // Cytoscape remembers where it is on the screen, and the page may have moved since.
      onPointerDownCapture={() => drawing?.resize()}
      className="relative h-72 min-w-0 shrink-0 overflow-hidden rounded-lg border"
    />
  )
}

/** A graph as a picture, and as tables that a keyboard can reach. */
export function GraphView(props: Props): ReactNode {
  const { graph, chosen, onChoose } = props
  const agents = useMemo(() => centralityOf(graph), [graph])
  if (graph.edges.length === 0) return <p className="text-muted">No tool or helper was called.</p>

  return (
    <div className="@container">
      <div className="grid items-start gap-3 @4xl:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
        <Canvas {...props} />
        <div className="flex min-w-0 flex-col gap-3">
          <div className="max-h-80 overflow-y-auto">
            <Table label="Edges" columns={EDGE_COLUMNS}>
              {graph.edges.map((edge) => (
                <Row key={edge.id} className={clsx(edge.id === chosen && 'bg-accent/10')}>
                  <Cell>
                    <button
                      type="button"
                      aria-pressed={edge.id === chosen}
                      className={clsx(ROW_LINK, 'cursor-pointer')}
                      onClick={() => onChoose(edge.id)}
                    >
                      {describeEnds(edge)}
                    </button>
                  </Cell>
                  <Cell className={clsx('text-right', edge.errors > 0 && 'text-bad')}>
                    {describeCalls(edge)}
                  </Cell>
                </Row>
              ))}
            </Table>
          </div>
          <Table label="Centrality" columns={AGENT_COLUMNS}>
            {agents.map(({ agent, work, degree, betweenness }) => (
              <Row key={agent}>
                <Cell>{visible(agent)}</Cell>
                <Cell className="text-right">{formatCount(work)}</Cell>
                <Cell className="text-right">{degree.toFixed(2)}</Cell>
                <Cell className="text-right">{betweenness.toFixed(2)}</Cell>
              </Row>
            ))}
          </Table>
        </div>
      </div>
    </div>
  )
}
