import type { Ajv2020 } from 'ajv/dist/2020.js'
import { execBounded } from '@/lib/common/bounded-regex'
import { messageOf } from '@/lib/common/errors'

/** Says what is wrong with a call's arguments, or returns null when they fit. */
export type CheckArguments = (args: unknown) => string | null

const boundedRegExp = Object.assign(
  (source: string) => {
    const pattern = new RegExp(source, /\\[pP]\{/.test(source) ? 'u' : '')
    return {
      test: (text: string): boolean => execBounded(pattern, text) !== null,
      // Ajv caches compiled patterns under this text.
      toString: (): string => pattern.toString(),
    }
  },
  { code: 'boundedRegExp' },
)

let validator: Ajv2020 | undefined

/** Compiles a tool's JSON Schema. Ajv is loaded only for suites that have one. */
export async function compileParameters(
  parameters: Record<string, unknown> | undefined,
): Promise<{ check: CheckArguments } | { problem: string }> {
  if (parameters === undefined) return { check: () => null }
  if (parameters.type !== 'object') {
    return { problem: 'Parameters are a JSON Schema with "type: object" and "properties".' }
  }

  const { default: Ajv } = await import('ajv/dist/2020.js')
  const ajv = (validator ??= new Ajv({
    strict: false,
    validateFormats: false,
    addUsedSchema: false,
    code: { regExp: boundedRegExp },
  }))

  try {
    const { $schema: _dialect, ...schema } = parameters
    const fits = ajv.compile(schema)
    ajv.removeSchema(schema)

    return {
      check: (args) => (fits(args) ? null : ajv.errorsText(fits.errors, { dataVar: 'arguments' })),
    }
  } catch (error) {
    return { problem: `This is not a valid JSON Schema: ${messageOf(error)}.` }
  }
}
