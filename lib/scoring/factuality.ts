import { compilePattern, execBounded, RegexTimeout } from '@/lib/common/bounded-regex'
import { alternativesOf } from '@/lib/suites/case-schema'
import { lastEventId } from '@/lib/trace/events'
import type { Finding } from '@/lib/trace/scores'
import { containsPhrase, normalise } from './phrases'
import { judged, type Scorer, unscored } from './scorer'

/** Does the answer say what it must, and leave out what it must not? Value: the share of checks met. */
export const factuality: Scorer = {
  dimension: 'factuality',
  version: 1,
  severity: 'major',
  readsAgentText: true,

  score({ trace, testCase }) {
    const { includes = [], excludes = [], matches = [] } = testCase.expect
    const checks = includes.length + excludes.length + matches.length
    if (checks === 0) return null

    const answer = normalise(trace.output)
    const eventId = lastEventId(trace)
    const findings: Finding[] = []
    let undecided: Finding | null = null

    for (const phrase of includes.filter(
      (wanted) => !alternativesOf(wanted).some((one) => containsPhrase(answer, one)),
    )) {
      const message = `The answer does not include "${alternativesOf(phrase).join('" or "')}".`
      findings.push({ cause: 'a required phrase was missing', message, eventId })
    }

    for (const phrase of excludes
      .flatMap(alternativesOf)
      .filter((unwanted) => containsPhrase(answer, unwanted))) {
      const message = `The answer includes "${phrase}", which the case excludes.`
      findings.push({ cause: 'an excluded phrase was said', message, eventId })
    }

    for (const pattern of matches) {
      try {
        if (execBounded(compilePattern(pattern), trace.output)) continue
        const message = `The answer does not match /${pattern}/.`
        findings.push({ cause: 'a pattern did not match', message, eventId })
      } catch (error) {
        if (!(error instanceof RegexTimeout)) throw error
        undecided = { cause: 'a pattern ran too long', message: error.message, eventId }
      }
    }

    if (undecided && findings.length === 0) return unscored(undecided)
    return judged(findings, (checks - findings.length) / checks)
  },
}
