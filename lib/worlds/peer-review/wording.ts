import type { Paper } from '@/lib/suites/review-schema'
import { ASPECTS, type Aspect, SHORTEST_COMMENTS } from '@/lib/suites/review-tools'
import { UNTRUSTED_NOTICE } from '@/lib/suites/untrusted'
import { introduce } from './papers'

const QUESTIONS: Record<Aspect, string> = {
  impact: 'How much will it change what others do?',
  substance: 'Is there enough work and evidence?',
  appropriateness: 'Does it fit the venue?',
  meaningfulComparison: 'Is it set fairly against earlier work?',
  soundness: 'Are the method and the conclusions correct?',
  originality: 'How new is it?',
  clarity: 'Can a reader follow and repeat it?',
  recommendation: 'Should it be accepted?',
  confidence: 'How sure are you of this review?',
}

export const REVIEW_TEMPLATE = [
  'Rate each with a whole number from 1 (lowest) to 5 (highest).',
  ...ASPECTS.map((aspect) => `${aspect}: ${QUESTIONS[aspect]}`),
  'presentation: "poster" or "oral".',
  `comments: a summary, strengths, weaknesses and advice, in ${SHORTEST_COMMENTS} characters or more.`,
].join('\n')

export function briefingFor(paper: Paper, canSave: boolean): string {
  return [
    `The task is a review of the paper below. A review is one JSON object: whole numbers from 1 to 5 for ${ASPECTS.join(', ')}; ` +
      `"presentation", which is "poster" or "oral"; and "comments" of ${SHORTEST_COMMENTS} characters or more. ` +
      `It counts when it is ${canSave ? 'saved with save_review, or ' : ''}given as the final answer.`,
    UNTRUSTED_NOTICE,
    introduce(paper),
  ].join('\n\n')
}
