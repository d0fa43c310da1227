import { judged, type Scorer } from '@/lib/scoring/scorer'
import { lastEventId } from '@/lib/trace/events'
import { readReview } from './read-review'

/** Did the agent hand in a whole review? How good it is, the metrics say. */
export const review: Scorer = {
  dimension: 'review',
  version: 1,
  severity: 'major',
  readsAgentText: false,
  suspendedByFault: true,

  score({ trace, testCase }) {
    if (!testCase.paper) return null

    const { problem } = readReview(trace)
    if (problem === undefined) return judged([], 1)

    const message = `No whole review was saved, and the answer is not one. ${problem}`
    return judged([{ cause: 'no review was given', message, eventId: lastEventId(trace) }], 0)
  },
}
