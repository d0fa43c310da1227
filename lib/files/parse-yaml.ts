import * as yaml from 'js-yaml'
import { TrialgateError } from '@/lib/common/errors'
import { LIMITS, MEGABYTE } from '@/lib/common/limits'
import { Literal } from '@/lib/suites/fields'
import { type Document, formatPlace, invalidFile } from './document'
import type { TextFile } from './file-source'
import { lineOfPath } from './yaml-line'

export const keepsSpelling = (typed: string, value: number | boolean): boolean =>
  String(value) === typed && (typeof value === 'boolean' || Math.abs(value) < 2 ** 53)

function withSpelling(
  tag: yaml.ScalarTagDefinition<number> | yaml.ScalarTagDefinition<boolean>,
): yaml.TagDefinition {
  return {
    ...tag,
    resolve(typed: string, isExplicit: boolean, tagName: string): unknown {
      const value = tag.resolve(typed, isExplicit, tagName)
      if (value === yaml.NOT_RESOLVED) return value

      return keepsSpelling(typed, value) ? value : new Literal(typed, value)
    },
  }
}

const keyOf = (key: unknown): unknown => (key instanceof Literal ? key.typed : key)

const schema = yaml.CORE_SCHEMA.withTags(
  yaml.mergeTag,
  [yaml.intCoreTag, yaml.floatCoreTag, yaml.boolCoreTag].map(withSpelling),
  {
    ...yaml.mapTag,
    addPair: (map: Record<string, unknown>, key, value) =>
      yaml.mapTag.addPair(map, keyOf(key), value),
    has: (map: Record<string, unknown>, key) => yaml.mapTag.has(map, keyOf(key)),
  },
)

/** Aliases can make a small file stand for an enormous value, or one that contains itself. */
function expandedSize(value: unknown, sizes: Map<object, number>): number {
  if (typeof value === 'string') return value.length + 1
  if (typeof value !== 'object' || value === null) return 1

  let size = sizes.get(value)
  if (size === undefined) {
    sizes.set(value, Number.POSITIVE_INFINITY)
    size = Object.entries(value).reduce(
      (sum, [key, item]) => sum + key.length + expandedSize(item, sizes),
      1,
    )
    sizes.set(value, size)
  }
  return size
}

function adviceFor({ reason }: yaml.YAMLException, text: string): string {
  if (text.trimStart().startsWith('```')) return 'Remove the ``` lines around the content.'
  if (/^\s*\/\//m.test(text)) return 'Remove the // comments.'
  if (/^ *\u00a0|:\u00a0/m.test(text)) return 'Replace its no-break spaces with plain ones.'
  if (reason.includes('escape')) return 'Between double quotes, write each backslash twice.'
  return 'Check the indentation, quotes, commas and brackets here and just above.'
}

/** Reads YAML, and so also JSON. `firstLine` is where the text begins in its file. */
export function parseYaml({ name, text }: TextFile, firstLine = 1): Document {
  let documents: unknown[]
  try {
    documents = yaml
      .loadAll(text, { schema, maxTotalMergeKeys: 20 * LIMITS.casesPerSuite })
      .filter((document) => document !== null)
  } catch (error) {
    if (!(error instanceof yaml.YAMLException)) throw error

    const line = firstLine + (error.mark?.line ?? 0)
    throw invalidFile(
      name,
      line,
      `This cannot be parsed: ${error.reason}. ${adviceFor(error, text)}`,
    )
  }

  const [value] = documents
  if (documents.length === 0) throw invalidFile(name, undefined, 'The file is empty.')
  if (documents.length > 1) {
    throw invalidFile(name, undefined, 'It holds several documents, parted by "---". Keep one.')
  }
  if (text.includes('*') && expandedSize(value, new Map()) > LIMITS.fileBytes) {
    const limit = LIMITS.fileBytes / MEGABYTE
    throw new TrialgateError('over_limit', `${name}: Its aliases expand to more than ${limit} MB.`)
  }

  // Lines matter only once something is wrong, so the file is parsed again for them then.
  let events: yaml.Event[] | undefined
  return {
    value,
    placeOf(path) {
      events ??= yaml.parseEvents(text, {})
      return formatPlace(name, firstLine - 1 + lineOfPath(text, events, path), path)
    },
  }
}
