import * as z from 'zod'
import { ASPECTS, PRESENTATIONS, type Review, SHORTEST_COMMENTS } from '@/lib/suites/review-tools'
import type { Trace } from '@/lib/trace/events'
import { parseArguments } from '@/lib/trace/tool-arguments'

const reviewSchema = z.object({
  ...Object.fromEntries(ASPECTS.map((aspect) => [aspect, z.number().int().min(1).max(5)])),
  presentation: z.string().toLowerCase().pipe(z.enum(PRESENTATIONS)),
  comments: z.string().trim().min(SHORTEST_COMMENTS),
})

export type ReadReview = { review: Review; problem?: never } | { review: null; problem: string }

function parseReview(text: string): ReadReview {
  const value = parseArguments(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1))
  if (!value || !text.includes('{')) return { review: null, problem: 'It holds no JSON object.' }

  const { data, error } = reviewSchema.safeParse(value)
  if (data) return { review: data as Review }

  const fields = new Set(error.issues.map(({ path }) => String(path[0])))
  return { review: null, problem: `These are missing or out of range: ${[...fields].join(', ')}.` }
}

/** The review in the final answer, or else the last one saved. The problem is the answer's. */
export function readReview({ output, events }: Trace): ReadReview {
  const answered = parseReview(output)
  if (answered.review) return answered

  const saved = events.findLast(
    (event) => event.type === 'state_change' && event.collection === 'reviews',
  )
  const { review = null } = saved?.type === 'state_change' ? parseReview(saved.text) : {}
  return review ? { review } : answered
}

/** The prose that is compared with references: a review's comments, or any other answer whole. */
export function proseOf(trace: Trace, testCase: { paper?: unknown }): string | null {
  return (testCase.paper ? readReview(trace).review?.comments : trace.output.trim()) || null
}
