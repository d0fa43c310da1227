import { hashContent } from '@/lib/common/hash'
import { referenceTextsOf, type ReviewCase } from '@/lib/suites/review-schema'
import type { AssessmentEvent, Trace, TraceEvent } from '@/lib/trace/events'

export type Question = Pick<AssessmentEvent, 'kind' | 'question'>

/** Raise it whenever the judge is asked in other words. */
const WORDING = 1

function ask(kind: Question['kind'], subject: unknown): Question {
  return { kind, question: hashContent([kind, WORDING, subject]).slice(0, 16) }
}

export const gradesQuestion = (): Question => ask('grades', null)
export const rubricQuestion = (rubric: string): Question => ask('rubric', rubric)
export const embeddingQuestion = (testCase: ReviewCase): Question =>
  ask('embedding', referenceTextsOf(testCase))

/** The last attempt at this very question, whatever came of it. */
export function assessmentOf(
  { events }: Trace,
  { question }: Question,
): TraceEvent<AssessmentEvent> | undefined {
  return events.findLast(
    (event): event is TraceEvent<AssessmentEvent> =>
      event.type === 'assessment' && event.question === question,
  )
}

export function answerTo<Answer>(trace: Trace, question: Question): Answer | null {
  const event = assessmentOf(trace, question)
  try {
    return event?.status === 'ok' ? JSON.parse(event.text) : null
  } catch {
    // Scrubbing a secret out of the stored text can break its JSON.
    return null
  }
}
