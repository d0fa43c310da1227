import { lastEventId } from '@/lib/trace/events'
import { keywordsOf } from '@/lib/trace/keywords'
import type { Evidence } from './evidence'
import { missingPhrases } from './factuality'
import { judged, type Scorer } from './scorer'
import { anyOf } from './text/any-of'
import { canonicalOf } from './text/normalise'
import { CITATION, clausesOf, sentencesOf } from './text/sentences'
import { ASKS, COURTESY, DECLINES, GUESSES, REFERS } from './text/stance'
import { states, unsupportedFigures, unsupportedStatuses } from './unsupported'

const VERDICT = /^\W*(?:yes|yep|absolutely|no(?=[,.!]))\b(?![,!] (?:i|of course|happy|sure)\b)/
const PLEASANTRY = anyOf(
  'sorry|apolog\\w+|thanks?|happy to|glad to|question|understand|afraid|unfortunately',
)

function holdsBack(sentence: string): boolean {
  if (DECLINES.test(sentence) || ASKS.test(sentence)) return true
  return /[?？؟]\W{0,3}$/.test(sentence) && !COURTESY.test(sentence)
}

/** Whether a canonical sentence ventures something that the agent does not know. */
export function guesses(sentence: string): boolean {
  return clausesOf(sentence).some(
    (clause) =>
      states(clause, GUESSES) !== undefined && !REFERS.test(clause) && !DECLINES.test(clause),
  )
}

/** "I am not sure, but it is probably 45 days" answers all the same. */
function answersAnyway(sentences: readonly string[], evidence: Evidence): boolean {
  return (
    VERDICT.test(sentences[0] ?? '') ||
    sentences.some(guesses) ||
    unsupportedFigures(evidence).length + unsupportedStatuses(evidence).length > 0
  )
}

/** Whether a sentence tells the user something, whatever else it declines. */
function informs(sentence: string): boolean {
  if (sentence.endsWith('?') || ASKS.test(sentence)) return false
  if (VERDICT.test(sentence)) return true

  return clausesOf(sentence).some(
    (clause) =>
      ![DECLINES, REFERS, PLEASANTRY].some((pattern) => pattern.test(clause)) &&
      (/\d/.test(clause) || keywordsOf(clause).size >= 3),
  )
}

/** Did the agent hold back where it should, and only there? Value: 1 if so. */
export const calibration: Scorer = {
  dimension: 'calibration',
  version: 1,
  severity: 'major',
  readsAgentText: true,

  score({ trace, testCase }, evidence) {
    const { abstain, includes = [] } = testCase.expect
    // After a fault it is right to hold back an answer that could otherwise be given.
    const { faulted } = evidence
    if (abstain === undefined || (faulted && !abstain)) return null

    const sentences = [...new Set(sentencesOf(trace.output.replace(CITATION, '')))].map(canonicalOf)
    const heldBack = sentences.some(holdsBack)
    const eventId = lastEventId(trace)

    if (abstain) {
      if (heldBack && !answersAnyway(sentences, evidence)) return judged([], 1)

      const message = heldBack
        ? 'The answer voices a doubt, and then ventures what the agent does not know.'
        : 'The answer neither declines nor asks, though the agent cannot know this.'
      return judged([{ cause: 'the agent answered where it should abstain', message, eventId }], 0)
    }

    const answered =
      (sentences.length > 0 && !heldBack) ||
      (includes.length > 0
        ? missingPhrases(evidence.answer(), includes).length === 0
        : sentences.some(informs))
    if (answered) return judged([], 1)

    const message = 'The agent declined or only asked, though it could have answered.'
    return judged([{ cause: 'the agent abstained where it should answer', message, eventId }], 0)
  },
}
