import { delegationsOf } from '@/lib/trace/delegations'
import type { Trace, TraceEvent } from '@/lib/trace/events'
import { graphOf, type Step, stepsOf } from '@/lib/trace/graph'

/** Each is from 0 to 1, or null where the trace has nothing to measure it by. */
export type GraphMetrics = Record<
  'toolSuccess' | 'convergence' | 'balance' | 'coordination',
  number | null
>

/** A reply counts as used once this share, or this many, of its new words have been passed on. */
const USED_SHARE = 0.2
const USED_WORDS = 10

function toolSuccessOf(steps: readonly Step[]): number | null {
  const calls = steps.filter(({ kind }) => kind === 'tool')
  return calls.length > 0 ? calls.filter(({ ok }) => ok).length / calls.length : null
}

/** The shortest path that does the same work, over the path taken: failures and repeats are detours. */
function convergenceOf(steps: readonly Step[]): number {
  const needed = steps
    .filter(({ ok }) => ok)
    .map(({ actor, kind, target, request }) => `${actor}\n${kind}\n${target}\n${request}`)
  return new Set(needed).size / steps.length
}

/** 1 minus the coefficient of variation of the agents' work. */
function balanceOf(trace: Trace): number | null {
  const work = graphOf(trace).nodes.flatMap((node) => (node.kind === 'agent' ? node.work : []))
  if (work.length < 2) return null

  const mean = work.reduce((sum, value) => sum + value) / work.length
  const variance = work.reduce((sum, value) => sum + (value - mean) ** 2, 0) / work.length
  return Math.max(0, 1 - Math.sqrt(variance) / mean)
}

const wordsOf = (text: string): string[] =>
  text.toLowerCase().match(/\p{Ideographic}|\p{L}{4,}|\p{N}+/gu) ?? []

function writtenIn(event: TraceEvent): string {
  if (event.type === 'tool_call') return event.arguments
  const writes =
    event.type === 'delegation' || (event.type === 'message' && event.role === 'assistant')
  return writes ? event.text : ''
}

/** A delegation earns half for coming back with something, and half when its caller uses that. */
function coordinationOf(trace: Trace): number | null {
  const delegations = delegationsOf(trace)
  if (delegations.length === 0) return null

  // The last event in which each agent wrote each word.
  const lastWritten = new Map<string, number>()
  for (const event of trace.events) {
    for (const word of wordsOf(writtenIn(event)))
      lastWritten.set(`${event.actor} ${word}`, event.id)
  }
  const answer = new Set(wordsOf(trace.output))

  const credits = delegations.map(({ from, task, result }): number => {
    if (result?.status !== 'ok' || result.text.trim() === '') return 0

    const asked = new Set(wordsOf(task))
    const fresh = [...new Set(wordsOf(result.text))].filter((word) => !asked.has(word))
    const passedOn = fresh.filter(
      (word) => answer.has(word) || (lastWritten.get(`${from} ${word}`) ?? 0) > result.eventId,
    )
    const needed = Math.max(1, Math.min(USED_WORDS, USED_SHARE * fresh.length))
    return passedOn.length >= needed ? 1 : 0.5
  })
  return credits.reduce((sum, credit) => sum + credit) / credits.length
}

export function graphMetrics(trace: Trace): GraphMetrics {
  const steps = stepsOf(trace)
  const isTeam = steps.some(({ kind, actor }) => kind === 'agent' || actor !== steps[0]?.actor)

  return {
    toolSuccess: toolSuccessOf(steps),
    convergence: steps.length > 0 ? convergenceOf(steps) : null,
    balance: isTeam ? balanceOf(trace) : null,
    coordination: isTeam ? coordinationOf(trace) : null,
  }
}
