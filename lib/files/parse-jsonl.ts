import { refuseTooManyCases } from './case-limit'
import { type Document, formatPlace } from './document'
import type { TextFile } from './file-source'
import { parseYaml } from './parse-yaml'

/** One value on each line. Blank lines are passed over. */
export function parseJsonl({ name, text }: TextFile): Document {
  const lines = text
    .split(/\r\n|\r|\n/)
    .flatMap((content, index) => (content.trim() === '' ? [] : [{ content, line: index + 1 }]))
  refuseTooManyCases(name, lines.length)

  return {
    value: lines.map(({ content, line }) => parseYaml({ name, text: content.trim() }, line).value),
    placeOf: ([index, ...rest]) => formatPlace(name, lines[Number(index)]?.line, rest),
  }
}
