import cytoscape from 'cytoscape'
import type { Graph, GraphNode } from '@/lib/trace/graph'
import { nameOf } from './wording'

const COLUMN_WIDTH = 210
const ROW_HEIGHT = 52
const FEWEST_ROWS = 12
/** Text that is too small to read is left out until the graph is zoomed in. */
const SMALLEST_FONT = 5

/** A canvas cannot read the theme's variables, so each is resolved through the container. */
function colourOf(container: HTMLElement, name: string): string {
  container.style.color = `var(--color-${name})`
  return getComputedStyle(container).color
}

/** Left to right: who nobody called, the helpers, then the tools. A tall column wraps. */
function placeNodes({ nodes, edges }: Graph): Map<string, cytoscape.Position> {
  const called = new Set(edges.map(({ target }) => target))
  const layerOf = ({ id, kind }: GraphNode): number =>
    kind === 'tool' ? 2 : Number(called.has(id))
  const height = Math.max(FEWEST_ROWS, Math.ceil(2 * Math.sqrt(nodes.length)))
  const places = new Map<string, cytoscape.Position>()
  let column = 0

  for (const layer of [0, 1, 2]) {
    const members = nodes.filter((node) => layerOf(node) === layer)
    const rows = Math.min(members.length, height)

    for (const [index, { id }] of members.entries()) {
      places.set(id, {
        x: (column + Math.floor(index / height)) * COLUMN_WIDTH,
        y: ((index % height) - (rows - 1) / 2) * ROW_HEIGHT,
      })
    }
    column += Math.ceil(members.length / height)
  }
  return places
}

/** Width stands for calls. An edge with errors is red and dashed, and its label counts them. */
export function drawGraph(container: HTMLElement, graph: Graph): cytoscape.Core {
  const [ink, muted, canvas, raised, accent, onAccent, bad] = [
    'ink',
    'muted',
    'canvas',
    'raised',
    'accent',
    'on-accent',
    'bad',
  ].map((name) => colourOf(container, name))
  const places = placeNodes(graph)
  const mostCalls = graph.edges.reduce((most, { calls }) => Math.max(most, calls), 2)

  return cytoscape({
    container,
    layout: { name: 'preset', padding: 14 },
    maxZoom: 1.2,
    // The wheel scrolls the page, unless the graph is too large to read at once.
    userZoomingEnabled: graph.nodes.length > FEWEST_ROWS,
    boxSelectionEnabled: false,
    autounselectify: true,
    elements: {
      nodes: graph.nodes.map(({ id, kind }) => ({
        data: { id, label: nameOf(id), width: 24 + 7 * nameOf(id).length },
        position: places.get(id),
        classes: kind,
      })),
      edges: graph.edges.map(({ id, source, target, calls, errors }) => ({
        data: {
          id,
          source,
          target,
          label: errors > 0 ? `${calls}, ${errors} failed` : String(calls),
          width: 1.5 + (3.5 * (calls - 1)) / (mostCalls - 1),
        },
        classes: errors > 0 ? 'failing' : '',
      })),
    },
    style: [
      {
        selector: 'node',
        style: {
          label: 'data(label)',
          width: 'data(width)',
          height: 28,
          shape: 'rectangle',
          color: ink,
          'background-color': raised,
          'font-size': 12,
          'min-zoomed-font-size': SMALLEST_FONT,
          'text-valign': 'center',
        },
      },
      {
        selector: '.agent',
        style: { shape: 'round-rectangle', color: onAccent, 'background-color': accent },
      },
      {
        selector: 'edge',
        style: {
          label: 'data(label)',
          width: 'data(width)',
          color: ink,
          'curve-style': 'straight',
          'line-color': muted,
          'target-arrow-color': muted,
          'target-arrow-shape': 'triangle',
          'font-size': 11,
          'min-zoomed-font-size': SMALLEST_FONT,
          'text-events': 'yes',
          'text-background-color': canvas,
          'text-background-opacity': 1,
          'text-background-padding': '2px',
        },
      },
      {
        selector: '.failing',
        style: { color: bad, 'line-color': bad, 'target-arrow-color': bad, 'line-style': 'dashed' },
      },
      {
        selector: '.chosen',
        style: { 'underlay-color': accent, 'underlay-opacity': 0.3, 'underlay-padding': 6 },
      },
    ],
  })
}
