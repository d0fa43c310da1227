import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseJsonl } from './parse-jsonl'
import { parseYaml } from './parse-yaml'

const { line } = fc.letrec<{ line: string; value: string }>((tie) => ({
  value: fc.oneof(
    fc.constantFrom('1', '1.10', '-0', '1e3', '0.5', '9007199254740993', 'true', 'null'),
    fc
      .string({ unit: fc.constantFrom('a', ':', '"', '\\', '{', '1.0', 'é') })
      .map((text) => JSON.stringify(text)),
    fc.array(tie('value'), { maxLength: 2 }).map((items) => `[${items.join(', ')}]`),
    tie('line'),
  ),
  line: fc
    .array(fc.tuple(fc.constantFrom('a', 'b', '\\u0061', '<<', '__proto__', ':'), tie('value')), {
      maxLength: 3,
    })
    .map((pairs) => `{${pairs.map(([key, value]) => `"${key}": ${value}`).join(',')}}`),
}))

function outcome(read: () => unknown) {
  try {
    return read()
  } catch (error: any) {
    return error.message
  }
}

test('a line reads as it would in a JSON file, with its repeated keys and its spellings', () => {
  fc.assert(
    fc.property(line, (text) => {
      const file = { name: 'cases', text }
      expect(outcome(() => parseJsonl(file).value)).toEqual(outcome(() => [parseYaml(file).value]))
    }),
    { numRuns: 500 },
  )
})
