import { judged, type Scorer, unscored } from '@/lib/scoring/scorer'
import { lastEventId } from '@/lib/trace/events'
import { type RubricVerdict, toShare } from './criteria'
import { answerTo, assessmentOf, rubricQuestion } from './questions'

/** Does the answer meet the case's `rubric`, by the verdict in the trace? Value: the judge's score. */
export const rubric: Scorer = {
  dimension: 'rubric',
  version: 1,
  severity: 'major',
  readsAgentText: false,

  score({ trace, testCase, fault }) {
    if (testCase.rubric === undefined || fault) return null

    const question = rubricQuestion(testCase.rubric)
    const event = assessmentOf(trace, question)
    if (!event) {
      return unscored({
        cause: 'the rubric was never judged',
        message:
          'No judge has seen this rubric. Name judge.model in the suite, or have an admin set it, and run again.',
        eventId: lastEventId(trace),
      })
    }

    const answer = answerTo<RubricVerdict>(trace, question)
    if (!answer) {
      const cause = 'the judge gave no usable verdict'
      return unscored({
        cause,
        message: `${event.model} gave no usable verdict.`,
        eventId: event.id,
      })
    }

    const finding = { cause: 'the rubric was not met', message: answer.reason, eventId: event.id }
    return judged(answer.verdict === 'pass' ? [] : [finding], toShare(answer.score))
  },
}
