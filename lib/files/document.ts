import type * as z from 'zod'
import { TrialgateError } from '@/lib/common/errors'
import type { Problem } from '@/lib/suites/check-suite'
import { describeIssue, problemsOf } from './describe-issue'

/** A parsed file that can say where a part of its value stands. */
export type Document = {
  value: unknown
  /** Such as "suite.yaml, line 12, at cases[3].expect". */
  placeOf(path: readonly PropertyKey[]): string
}

const PROBLEMS_SHOWN = 5

export function formatPlace(
  file: string,
  line: number | undefined,
  path: readonly PropertyKey[] = [],
): string {
  const keys = path
    .map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
    .join('')
  const parts = [
    file,
    line !== undefined && `line ${line}`,
    keys && `at ${keys.replace(/^\./, '')}`,
  ]
  return parts.filter(Boolean).join(', ')
}

export function invalidFile(
  file: string,
  line: number | undefined,
  message: string,
): TrialgateError {
  return new TrialgateError('invalid_input', `${formatPlace(file, line)}: ${message}`)
}

/** Throws one error that lists the first few problems, if there are any. */
export function refuseProblems(
  document: Pick<Document, 'placeOf'>,
  problems: Iterable<Problem>,
): void {
  const lines: string[] = []

  for (const { path, message } of problems) {
    if (lines.length === PROBLEMS_SHOWN) {
      lines.push('There are more problems after these.')
      break
    }
    lines.push(`${document.placeOf(path)}: ${message}`)
  }

  if (lines.length > 0) throw new TrialgateError('invalid_input', lines.join('\n'))
}

export function validate<Value>(document: Document, schema: z.ZodType<Value>): Value {
  const result = schema.safeParse(document.value, { error: describeIssue })
  if (result.success) return result.data

  refuseProblems(document, problemsOf(result.error.issues))
  throw result.error
}

/** The part of a document under one key. */
export function partOf(document: Document, key: string, value: unknown): Document {
  return { value, placeOf: (path) => document.placeOf([key, ...path]) }
}

/** Data that came from a form or a request, and so has no lines. */
export function valueDocument(label: string, value: unknown): Document {
  return { value, placeOf: (path) => formatPlace(label, undefined, path) }
}
