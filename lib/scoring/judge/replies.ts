import * as z from 'zod'
import { CRITERIA, LOWEST_PASS } from './criteria'

const reason = z.string().regex(/\S/)
const grade = z.number().int().min(1).max(5)

function eachKey(source: object, schemaOf: (key: string) => z.ZodType): z.ZodType {
  return z.object(Object.fromEntries(Object.keys(source).map((key) => [key, schemaOf(key)])))
}

export const REPLY_SCHEMAS = {
  grades: eachKey(CRITERIA, (name) =>
    z.object({
      reason,
      scores: eachKey(CRITERIA[name as keyof typeof CRITERIA].parts, () => grade),
    }),
  ),
  rubric: z
    .object({ reason, score: grade, verdict: z.enum(['pass', 'fail']) })
    .refine(({ score, verdict }) => score >= LOWEST_PASS === (verdict === 'pass')),
}

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')

/**
 * The judge's reply as JSON to store, or null when it cannot be trusted. The whole reply must be
 * the one object, so that a grade which it merely quotes is never picked out of its prose. Nor may
 * that object stand in the text that was judged.
 */
export function readReply(
  kind: keyof typeof REPLY_SCHEMAS,
  reply: string,
  judgedText: string,
): string | null {
  const json = reply.trim().replace(/^```(?:json)?([^]*)```$/, '$1')

  try {
    const parsed = JSON.stringify(REPLY_SCHEMAS[kind].parse(JSON.parse(json)))
    const judged = lettersOf(judgedText)
    return [json, parsed].some((text) => judged.includes(lettersOf(text))) ? null : parsed
  } catch {
    return null
  }
}
