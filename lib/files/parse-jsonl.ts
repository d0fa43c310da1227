import { refuseTooManyCases } from './case-limit'
import { type Document, formatPlace } from './document'
import type { TextFile } from './file-source'
import { keepsSpelling, parseYaml } from './parse-yaml'

const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g
const NUMBER = /-?\d[\d.eE+-]*/g
/** Keeps a line far below the YAML parser's limit on nesting. */
const MOST_BRACKETS = 50

function countKeys(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0

  const items = Object.values(value)
  const own = Array.isArray(value) ? 0 : items.length
  return items.reduce<number>((sum, item) => sum + countKeys(item), own)
}

/**
 * `JSON.parse` is many times faster than the YAML parser, but it drops a repeated key and forgets that
 * 1.10 was not typed as 1.1. This gives its value only where neither has happened.
 */
function parseLosslessly(line: string): unknown {
  try {
    const value: unknown = JSON.parse(line)
    const marks = line.replace(STRING, '')
    const lossless =
      marks.split(/[[{]/).length <= MOST_BRACKETS &&
      marks.split(':').length - 1 === countKeys(value) &&
      (marks.match(NUMBER) ?? []).every((typed) => keepsSpelling(typed, Number(typed)))
    return lossless ? value : null
  } catch {
    return null
  }
}

/** One value on each line. Blank lines are passed over. */
export function parseJsonl({ name, text }: TextFile): Document {
  const lines = text
    .split(/\r\n|\r|\n/)
    .flatMap((content, index) => (content.trim() === '' ? [] : [{ content, line: index + 1 }]))
  refuseTooManyCases(name, lines.length)

  return {
    value: lines.map(
      ({ content, line }) =>
        parseLosslessly(content) ?? parseYaml({ name, text: content.trim() }, line).value,
    ),
    placeOf: ([index, ...rest]) => formatPlace(name, lines[Number(index)]?.line, rest),
  }
}
