import type * as z from 'zod'
import { formatCount } from '@/lib/common/format'
import type { Problem } from '@/lib/suites/check-suite'
import { isRecord } from '@/lib/trace/tool-arguments'

const TYPE_NAMES: Record<string, string | undefined> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'keys with values',
  record: 'keys with values',
}

function describeWrongType(expected: string, input: unknown): string {
  const wanted = TYPE_NAMES[expected] ?? expected

  if (input === undefined) return `It is missing. Add it, as ${wanted}.`
  if (input === null) return `It is empty. Write ${wanted}.`
  if (expected === 'string' && isRecord(input)) {
    return 'Expected text. If it holds a colon or braces, put it in quotes.'
  }
  return `Expected ${wanted}.`
}

function describeBound(side: 'least' | 'most', bound: number | bigint, origin: string): string {
  const figure = Number.isInteger(bound) ? formatCount(Number(bound)) : String(bound)
  if (origin === 'string' || origin === 'array') {
    if (side === 'least' && bound === 1) return 'It cannot be empty.'
    return `It must have at ${side} ${figure} ${origin === 'string' ? 'characters' : 'items'}.`
  }
  return `It must be at ${side} ${figure}.`
}

/** Plain words for zod's own issues. They never repeat the value, which could be a key. */
export function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return describeWrongType(issue.expected, issue.input)
    case 'invalid_value':
      return `It must be one of: ${issue.values.join(', ')}.`
    case 'too_small':
      return issue.inclusive === false
        ? `It must be more than ${issue.minimum}.`
        : describeBound('least', issue.minimum, issue.origin)
    case 'too_big':
      return describeBound('most', issue.maximum, issue.origin)
    default:
      return undefined
  }
}

/** The branch of a union that the value was meant for: the one whose outer type it has. */
function intendedBranch(branches: z.core.$ZodIssue[][]): z.core.$ZodIssue[] | undefined {
  return branches.find(
    (issues) => !issues.some(({ code, path }) => code === 'invalid_type' && path.length === 0),
  )
}

export function* problemsOf(
  issues: readonly z.core.$ZodIssue[],
  prefix: readonly PropertyKey[] = [],
): Generator<Problem> {
  // A misspelt key is the cause, and the key that is then missing only its effect.
  const isUnknownKey = (issue: z.core.$ZodIssue): boolean => issue.code === 'unrecognized_keys'
  const ordered = [
    ...issues.filter(isUnknownKey),
    ...issues.filter((issue) => !isUnknownKey(issue)),
  ]

  for (const issue of ordered) {
    const path = [...prefix, ...issue.path]
    const branch = issue.code === 'invalid_union' ? intendedBranch(issue.errors) : undefined

    if (branch) yield* problemsOf(branch, path)
    else if (issue.code !== 'unrecognized_keys') yield { path, message: issue.message }
    else yield { path: [...path, ...issue.keys.slice(0, 1)], message: issue.message }
  }
}
