import { nodesOf } from '@/lib/suites/json-text'
import type { ToolCallEvent } from '@/lib/trace/events'
import { isRecord, parseArguments } from '@/lib/trace/tool-arguments'
import { flatten, parseJson, succeeded } from './evidence'
import { CITATION } from './text/sentences'

const ID_KEY =
  /^_?(?:(?:doc(?:ument)?|article|source|page|policy)_?(?:id)?|id|slug|key|ref|name|topic)$/i

const ID_IN_TEXT =
  /(?<=\b(?:id|doc|source)[:=] ?"?)[\w-]{1,100}|\b[a-z\d]{1,50}(?:[_-][a-z\d]{1,50}){1,9}/gi

/** Ids are compared without their case, and with or without "doc:". */
export const documentId = (written: string): string =>
  written
    .trim()
    .toLowerCase()
    .replace(/^doc: ?/, '')

function idsOf(record: Record<string, unknown>): string[] {
  return Object.entries(record).flatMap(([key, value]) =>
    ID_KEY.test(key) && (typeof value === 'string' || typeof value === 'number')
      ? documentId(String(value))
      : [],
  )
}

/** In text, a marker that opens a line heads its document. Elsewhere it stands for the whole text. */
function* markedIn(text: string): Generator<[string, unknown]> {
  for (const part of text.split(/^(?=\[doc:)/im)) {
    for (const [, id = ''] of part.matchAll(CITATION)) yield [documentId(id), part]
  }

  const heading = /^\W{0,4}(?:doc: ?)?([\w.-]{1,100})[\]:\n]/.exec(text)?.[1]
  if (heading) yield [documentId(heading), text]
}

/** Every way in which a result can name a document. A mention in another's text is not one. */
function* documentsIn(call: ToolCallEvent): Generator<[string, unknown]> {
  const result = parseJson(call.result)
  if (isRecord(result) && result.error) return

  // Plain text has no structure to go by, so whatever looks like an id in it is taken for one.
  if (typeof result === 'string' && !/\[doc:/i.test(result)) {
    for (const [id] of result.matchAll(ID_IN_TEXT)) yield [documentId(id), result]
  }

  let named = false
  for (const node of nodesOf(result)) {
    if (typeof node === 'string') yield* markedIn(node)
    if (Array.isArray(node)) {
      for (const item of node) if (typeof item === 'string') yield [documentId(item), result]
    }
    if (!isRecord(node)) continue

    for (const id of idsOf(node)) {
      named = true
      yield [id, node]
    }
    for (const [key, value] of Object.entries(node)) yield [documentId(key), value]
  }

  // A document that was asked for by id need not repeat it.
  if (!named) for (const id of idsOf(parseArguments(call.arguments) ?? {})) yield [id, result]
}

/** The text that the agent got for each of the wanted ids, from any tool. */
export function sourcesOf(
  calls: readonly ToolCallEvent[],
  wanted: ReadonlySet<string>,
): Map<string, string> {
  const found = new Map<string, Set<unknown>>()
  const distinct = new Map(
    calls.filter(succeeded).map((call) => [call.arguments + call.result, call]),
  )

  for (const call of distinct.values()) {
    for (const [id, content] of documentsIn(call)) {
      if (wanted.has(id)) found.set(id, (found.get(id) ?? new Set()).add(content))
    }
  }

  return new Map(
    [...found].map(([id, contents]) => [id, [...new Set([...contents].map(flatten))].join('\n')]),
  )
}
