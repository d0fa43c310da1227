import * as z from 'zod'
import { filledText, labelField, listField, strictFields, textField, valueField } from './fields'
import type { JudgingHeader } from './judge-schema'
import type { Problem } from './problem'
import { ASPECTS, type Aspect, PRESENTATIONS } from './review-tools'

const paperSchema = strictFields({
  id: labelField,
  title: filledText,
  abstract: textField().optional(),
  text: textField().optional().describe('The full text. Without it, the abstract stands in.'),
  source: z.enum(['parsed', 'pdf']).optional().describe('Where the text was taken from.'),
  cut: valueField(z.boolean()).optional().describe('Whether the end of the text is missing.'),
})

const rating = valueField(z.number().min(1).max(5)).optional()

const referenceReviewSchema = strictFields({
  comments: textField().optional(),
  ratings: strictFields(
    Object.fromEntries(ASPECTS.map((aspect) => [aspect, rating])) as Record<Aspect, typeof rating>,
  ).optional(),
  presentation: z.enum(PRESENTATIONS).optional(),
  modelWritten: valueField(z.boolean()).optional().describe('Marks a review that no person wrote.'),
})

/** The keys of a case that are for the judge, the text metrics and the peer-review world. */
export const reviewCaseFields = {
  rubric: filledText.optional().describe('What a judge model must find true of the answer.'),
  references: listField(filledText).optional().describe('Good answers, for the text metrics.'),
  paper: paperSchema.optional().describe('The paper to review, in the peer-review world.'),
  reviews: z.array(referenceReviewSchema).max(50).optional().describe('No tool returns these.'),
}

export type Paper = z.infer<typeof paperSchema>
export type ReferenceReview = z.infer<typeof referenceReviewSchema>
export type ReviewCase = {
  rubric?: string
  references?: string[]
  paper?: Paper
  reviews?: ReferenceReview[]
}

/** The texts that an answer is compared with. */
export function referenceTextsOf({ references = [], reviews = [] }: ReviewCase): string[] {
  return [...references, ...reviews.flatMap(({ comments }) => (comments?.trim() ? comments : []))]
}

/** Whether these keys alone give a case something that it can fail. */
export function isAssessed({ rubric, paper }: ReviewCase, { metrics }: JudgingHeader): boolean {
  return (
    rubric !== undefined || paper !== undefined || Object.keys(metrics?.minimum ?? {}).length > 0
  )
}

export function* checkReviewCase(testCase: ReviewCase, header: JudgingHeader): Generator<Problem> {
  if (header.world === 'peer-review') {
    const message = 'In the peer-review world, every case needs a "paper".'
    if (!testCase.paper) yield { path: [], message }
    return
  }

  const message = 'Only the peer-review world has papers and reviews. Set "world: peer-review".'
  for (const key of ['paper', 'reviews'] as const) if (testCase[key]) yield { path: [key], message }
}

/** What a suite's header records of its cases, so that judging can be priced without them. */
export function countAssessed(cases: readonly ReviewCase[]): Pick<JudgingHeader, 'assessed'> {
  const rubrics = cases.filter(({ rubric }) => rubric !== undefined).length
  const references = cases.filter((testCase) => referenceTextsOf(testCase).length > 0).length
  return rubrics + references > 0 ? { assessed: { rubrics, references } } : {}
}
