import { nodesOf } from '@/lib/suites/json-text'
import {
  messagesOf,
  type ToolCallEvent,
  toolCallsOf,
  type Trace,
  type TraceEvent,
} from '@/lib/trace/events'
import { isRecord } from '@/lib/trace/tool-arguments'
import { FigureSet, figuresIn } from './text/figures'
import { canonicalOf } from './text/normalise'
import { type Wording, wordingOf } from './text/phrases'
import { CITATION } from './text/sentences'

const HOLDS_PROSE = /"(?:text|body|content|snippet|excerpt)":|\[doc:/

export function parseJson(text: string): unknown {
  try {
    return /^\s*[[{"]/.test(text) ? JSON.parse(text) : text
  } catch {
    return text
  }
}

/** A JSON value's keys and values, a line each and unescaped. */
export function flatten(value: unknown): string {
  return nodesOf(value)
    .flatMap((node) => {
      if (isRecord(node)) return Object.keys(node)
      return typeof node === 'string' || typeof node === 'number' ? String(node) : []
    })
    .join('\n')
}

/** Arguments or a result as text to be read. JSON needs parsing only for escapes and lists of numbers. */
export function readable(json: string): string {
  return /\\|\[\d/.test(json) ? flatten(parseJson(json)) : json
}

/** Whether a call gave the agent a real result. */
export function succeeded(call: ToolCallEvent): boolean {
  return call.status === 'ok' && call.fault === undefined
}

export function lazy<Value>(compute: () => Value): () => Value {
  let cell: { value: Value } | undefined
  return () => (cell ??= { value: compute() }).value
}

export const figureSetOf = (texts: readonly string[]): FigureSet =>
  new FigureSet(figuresIn(canonicalOf([...new Set(texts)].join('\n; '))))

/** What the agent said and what it had to go on. Each part is worked out once, and only if needed. */
export type Evidence = {
  answer: () => Wording
  /** The instructions, the briefing and the user's turns. */
  told: () => string[]
  calls: TraceEvent<ToolCallEvent>[]
  /** Whether a fault fired. */
  faulted: boolean
  /** The results of the calls that succeeded. */
  learned: () => Wording
  toldFigures: () => FigureSet
  learnedFigures: () => FigureSet
  /** Those in results that are records, such as an order, rather than documents. */
  recordFigures: () => FigureSet
}

export function evidenceOf(trace: Trace): Evidence {
  const calls = toolCallsOf(trace)
  const results = lazy(() => [...new Set(calls.filter(succeeded).map(({ result }) => result))])
  const told = lazy(() =>
    [...messagesOf(trace, 'user'), ...messagesOf(trace, 'system')].map(({ text }) => text),
  )
  const learned = lazy(() => wordingOf(results().map(readable).join('\n; ')))

  return {
    answer: lazy(() => wordingOf(trace.output.replace(CITATION, '').replace(/\n+/g, '; '))),
    told,
    calls,
    faulted: calls.some(({ fault }) => fault !== undefined),
    learned,
    toldFigures: lazy(() => figureSetOf(told())),
    learnedFigures: lazy(() => new FigureSet(figuresIn(learned().canonical))),
    recordFigures: lazy(() =>
      figureSetOf(
        results()
          .filter((result) => !HOLDS_PROSE.test(result))
          .map(readable),
      ),
    ),
  }
}
