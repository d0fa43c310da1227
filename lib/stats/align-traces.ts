import { diffArrays } from 'diff'
import canonicalize from 'canonicalize'
import { isAssessing, type TraceEvent } from '@/lib/trace/events'
import { parseArguments } from '@/lib/trace/tool-arguments'

/** One row of two traces side by side. A side is null where only the other took a step. */
export type AlignedStep = { base: TraceEvent | null; candidate: TraceEvent | null; same: boolean }

/** Past this many differences the search, whose cost grows with their square, is given up. */
const MOST_EDITS = 400

/** Answered model calls differ in nothing but their timing and tokens. What came of them follows. */
const isStep = (event: TraceEvent): boolean => event.type !== 'model_call' && !isAssessing(event)

/** What a step did, leaving out its ids and times. */
function keyOf(event: TraceEvent): string {
  if (event.type === 'tool_call') {
    const args = canonicalize(parseArguments(event.arguments) ?? event.arguments)
    return JSON.stringify([event.name, args, event.status, event.result])
  }

  const { id: _id, parent: _parent, startMs: _start, endMs: _end, ...content } = event
  return JSON.stringify(content)
}

function sideBySide(base: TraceEvent[], candidate: TraceEvent[]): AlignedStep[] {
  return Array.from({ length: Math.max(base.length, candidate.length) }, (_, index) => {
    const [left = null, right = null] = [base[index], candidate[index]]
    return {
      base: left,
      candidate: right,
      same: left !== null && right !== null && keyOf(left) === keyOf(right),
    }
  })
}

export function alignTraces(
  baseEvents: readonly TraceEvent[],
  candidateEvents: readonly TraceEvent[],
): AlignedStep[] {
  const [base, candidate] = [baseEvents.filter(isStep), candidateEvents.filter(isStep)]
  const changes = diffArrays(base.map(keyOf), candidate.map(keyOf), { maxEditLength: MOST_EDITS })
  if (!changes) return sideBySide(base, candidate)

  const blocks: AlignedStep[][] = []
  let differing = { base: 0, candidate: 0 }

  // Steps that differ are set against each other from the end, so that the two answers share a row.
  const takeDiffering = (): void => {
    const [left, right] = [base.splice(0, differing.base), candidate.splice(0, differing.candidate)]
    blocks.push(sideBySide(left.toReversed(), right.toReversed()).toReversed())
    differing = { base: 0, candidate: 0 }
  }

  for (const { added, removed, count } of changes) {
    if (removed) differing.base += count
    else if (added) differing.candidate += count
    else {
      takeDiffering()
      blocks.push(sideBySide(base.splice(0, count), candidate.splice(0, count)))
    }
  }
  takeDiffering()

  return blocks.flat()
}

/** The first row where the agents acted differently, or -1. Their instructions are not acts. */
export function partingOf(steps: readonly AlignedStep[]): number {
  return steps.findIndex(({ base, candidate, same }) => {
    const instructions = [base, candidate].every(
      (event) => event === null || (event.type === 'message' && event.role === 'system'),
    )
    return !same && !instructions
  })
}
