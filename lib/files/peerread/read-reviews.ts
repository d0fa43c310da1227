import * as z from 'zod'
import type { ReferenceReview } from '@/lib/suites/review-schema'
import type { Aspect } from '@/lib/suites/review-tools'

const text = z.string().nullish()

export const reviewFileSchema = z.object({
  title: text,
  abstract: text,
  reviews: z.array(z.record(z.string(), z.unknown())).nullish(),
})

const KEYS: Record<Aspect, string> = {
  impact: 'IMPACT',
  substance: 'SUBSTANCE',
  appropriateness: 'APPROPRIATENESS',
  meaningfulComparison: 'MEANINGFUL_COMPARISON',
  soundness: 'SOUNDNESS_CORRECTNESS',
  originality: 'ORIGINALITY',
  clarity: 'CLARITY',
  recommendation: 'RECOMMENDATION',
  confidence: 'REVIEWER_CONFIDENCE',
}

type Entry = Record<string, unknown>
type Warn = (message: string) => void

function ratingsOf(entry: Entry, isIclr: boolean, warn: Warn): ReferenceReview['ratings'] {
  const ratings = Object.entries(KEYS).flatMap(([aspect, key]) => {
    const given = entry[key] ?? ''
    if (given === '') return []

    const top = isIclr && aspect === 'recommendation' ? 10 : 5
    const value =
      typeof given === 'string' || typeof given === 'number' ? Number(given) : Number.NaN
    if (value >= 1 && value <= top) return [[aspect, 1 + ((value - 1) * 4) / (top - 1)]]

    warn(`${key} is not a number from 1 to ${top}, so it was left out.`)
    return []
  })

  return ratings.length > 0 ? Object.fromEntries(ratings) : undefined
}

function presentationOf({ PRESENTATION_FORMAT: format }: Entry): ReferenceReview['presentation'] {
  if (typeof format !== 'string') return undefined
  return (['oral', 'poster'] as const).find((known) => format.toLowerCase().includes(known))
}

/** A paper's real reviews, once each, on the scale of 1 to 5. */
export function reviewsOf(
  entries: readonly Entry[],
  section: string,
  warn: Warn,
): ReferenceReview[] {
  const isIclr = section.startsWith('iclr')
  const byText = new Map<string, ReferenceReview>()

  for (const entry of entries) {
    if (entry.is_meta_review === true || entry.IS_META_REVIEW === true) continue

    const comments = typeof entry.comments === 'string' ? entry.comments.trim() : ''
    const ratings = ratingsOf(entry, isIclr, warn)
    // ICLR's list holds its public discussion too, and only a review has a recommendation.
    if (isIclr ? ratings?.recommendation === undefined : !comments && !ratings) continue

    const key = comments || JSON.stringify(ratings)
    const earlier = byText.get(key)
    byText.set(key, {
      comments: comments || undefined,
      ratings: ratings && { ...earlier?.ratings, ...ratings },
      presentation: presentationOf(entry),
    })
  }

  return [...byText.values()]
}
