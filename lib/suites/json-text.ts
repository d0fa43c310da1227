import { isRecord } from '@/lib/trace/tool-arguments'

/** A JSON value and everything within it, outermost first. Deep nesting cannot overflow the stack. */
export function nodesOf(value: unknown): unknown[] {
  const nodes = [value]

  for (const node of nodes) {
    if (typeof node !== 'object' || node === null) continue
    for (const child of Object.values(node)) nodes.push(child)
  }

  return nodes
}

/** Every string in a JSON value. */
export function stringsOf(value: unknown): string[] {
  return nodesOf(value).filter((node) => typeof node === 'string')
}

/** A copy of a JSON value with each string rewritten. */
export function mapStrings<Value>(value: Value, rewrite: (text: string) => string): Value {
  if (typeof value === 'string') return rewrite(value) as Value
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, rewrite)) as Value
  if (!isRecord(value)) return value

  const entries = Object.entries(value).map(([key, item]) => [key, mapStrings(item, rewrite)])
  return Object.fromEntries(entries) as Value
}
