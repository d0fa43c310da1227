import * as z from 'zod'
import { LIMITS } from '@/lib/common/limits'

/** Fields that several operations take. */

export const idField = z.string().regex(/^[\w.-]{1,200}$/, 'This is not an id.')
export const referenceField = z.string().regex(/^[^\p{C}]{1,200}$/u, 'Write name or name@version.')
export const repeatsField = z.number().int().min(1).max(LIMITS.repeats)
export const concurrencyField = z.number().int().min(1).max(LIMITS.concurrency)
export const capField = z.number().nonnegative()
export const searchField = z.string().trim().max(200)
export const pageField = z.number().int().min(1).max(1_000_000).default(1)

export const pathField = z.object({ path: z.string().min(1) })

const fileName = z.string().min(1).max(255)

/** A form sends a file's bytes, and a JSON request its text. */
export const uploadField = z
  .union([
    z.object({ name: fileName, text: z.string() }),
    z.object({ name: fileName, bytes: z.instanceof(Uint8Array) }),
  ])
  .transform((file) => ('text' in file ? { name: file.name, bytes: Buffer.from(file.text) } : file))

/** A registered `name[@version]`, or a file on the machine that Trialgate runs on. */
export const sourceField = z.union([referenceField, pathField])

export type Source = z.infer<typeof sourceField>
