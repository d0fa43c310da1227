import { compilePattern, execBounded, RegexTimeout } from '@/lib/common/bounded-regex'
import { alternativesOf, type Phrase } from '@/lib/suites/case-schema'
import { lastEventId } from '@/lib/trace/events'
import type { Finding } from '@/lib/trace/scores'
import { judged, type Scorer, unscored } from './scorer'
import { assertsPhrase, saysPhrase, type Wording, wordingOf } from './text/phrases'
import { unsupportedClaims } from './unsupported'

export function missingPhrases(text: Wording, phrases: readonly Phrase[]): string[][] {
  return phrases
    .map(alternativesOf)
    .filter((alternatives) => !alternatives.some((phrase) => saysPhrase(text, phrase)))
}

/** Does the answer say what it must, and leave out what it must not? Value: the share of checks met. */
export const factuality: Scorer = {
  dimension: 'factuality',
  version: 2,
  severity: 'major',
  readsAgentText: true,
  suspendedByFault: true,

  score({ trace, testCase, world }, evidence) {
    const { includes = [], excludes = [], matches = [] } = testCase.expect
    const listed = includes.length + excludes.length + matches.length
    const { grounded = world.grounded && listed > 0 } = testCase.expect
    const checks = listed + Number(grounded)
    if (checks === 0) return null

    // Unlike the answer in the evidence, this keeps citations and joins lines.
    const answer = wordingOf(trace.output)
    const eventId = lastEventId(trace)
    const findings: Finding[] = []
    let undecided: Finding | null = null

    for (const alternatives of missingPhrases(answer, includes)) {
      const message = `The answer does not include "${alternatives.join('" or "')}".`
      findings.push({ cause: 'a required phrase was missing', message, eventId })
    }

    // A negation does not reach into the next line.
    const byLine = excludes.length > 0 && trace.output.includes('\n') && evidence.answer()
    const isSaid = (phrase: string): boolean =>
      assertsPhrase(answer, phrase) || (byLine && assertsPhrase(byLine, phrase))

    for (const phrase of excludes.flatMap((one) => alternativesOf(one).find(isSaid) ?? [])) {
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

    const claims = grounded ? unsupportedClaims(evidence) : []
    if (claims.length > 0) {
      const message = `The answer states ${claims.join(', ')}, with no basis in the prompt or a tool result.`
      findings.push({ cause: 'a claim had no source', message, eventId })
    }

    if (undecided && findings.length === 0) return unscored(undecided)
    return judged(findings, (checks - findings.length) / checks)
  },
}
