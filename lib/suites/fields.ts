import * as z from 'zod'
import { compilePattern } from '@/lib/common/bounded-regex'
import { messageOf } from '@/lib/common/errors'
import { clip } from '@/lib/common/format'
import { didYouMean } from '@/lib/common/nearest'

/**
 * A number or boolean whose spelling would be lost by parsing it: `1.0`, `007`, `True`. The field
 * that receives it decides whether it wanted the spelling or the value.
 */
export class Literal {
  constructor(
    readonly typed: string,
    readonly value: number | boolean,
  ) {}

  /** In free-form JSON, a postcode such as 02134 or a 22-digit tracking number stays whole. */
  toJSON(): string | number | boolean {
    return /^\+?\d+$/.test(this.typed) ? this.typed : this.value
  }
}

function asTyped(value: unknown): unknown {
  if (value instanceof Literal) return value.typed
  return typeof value === 'number' || typeof value === 'boolean' ? String(value) : value
}

export function textField(schema: z.ZodString = z.string()): z.ZodType<string> {
  return z.preprocess(asTyped, schema)
}

export function valueField<Value extends number | boolean>(
  schema: z.ZodType<Value>,
): z.ZodType<Value> {
  return z.preprocess((value) => (value instanceof Literal ? value.value : value), schema)
}

/** A list, where a lone item may stand without brackets. */
export function listField<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z.preprocess(
    (value) => (Array.isArray(value) || value === undefined || value === null ? value : [value]),
    z.array(item),
  )
}

/** An object that refuses unknown keys, naming the nearest known one. */
export function strictFields<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<Shape, z.core.$strict> {
  const describe = (key: string): string =>
    `Unknown key "${clip(key, 60)}".${didYouMean(key, Object.keys(shape))}`

  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? issue.keys.slice(0, 5).map(describe).join(' ')
        : undefined,
  })
}

const asJson = (value: unknown): unknown =>
  value === undefined ? undefined : JSON.parse(JSON.stringify(value))

export const jsonField = z.preprocess(asJson, z.unknown())
export const jsonObjectField = z.preprocess(asJson, z.record(z.string(), z.unknown()))
export const booleanField = valueField(z.boolean())
export const filledText = textField(z.string().regex(/\S/, 'It is empty. Write some text.'))

/** Short text that is stored in a column of its own and shown in lists. */
export const labelField = textField(
  z
    .string()
    .trim()
    .min(1)
    .max(200)
    .refine(
      (label) => label.isWellFormed() && !/\p{Cc}/u.test(label),
      'Keep it on one line, with no control characters.',
    ),
)

export const toolNameField = textField(
  z.string().regex(/^[\w-]{1,64}$/, 'A tool name is up to 64 letters, digits, "_" and "-".'),
)

export const patternField = textField(
  z
    .string()
    .min(1)
    .superRefine((source, context) => {
      try {
        compilePattern(source)
      } catch (error) {
        context.addIssue({ code: 'custom', message: `${messageOf(error)}.` })
      }
    }),
)

export function wholeNumber(lowest: number, highest: number): z.ZodType<number> {
  return valueField(z.number().int().min(lowest).max(highest))
}
