import { keywordsOf } from '@/lib/trace/keywords'
import { anyOf } from './text/any-of'
import { hasNegation } from './text/negation'
import { canonicalOf } from './text/normalise'
import { clausesOf, sentencesOf } from './text/sentences'

/** Only the opening of a long source is compared, which keeps the cost linear. */
const LONGEST_SOURCE = 4000

const REFUSING = anyOf(
  'exclud\\w+|except|ineligible|final|non-?\\w+able|prohibited|unavailable|exempt',
)
/** "Not after 30 days" agrees with "within 30 days". */
const QUALIFIED = anyOf(
  'after|beyond|past|outside|unless|until|only|if|once|other|than|under|below',
)
const POLAR_WORDS = new Set(['not', 'no', 'never', 'cannot', 'exclud'])

export type Statement = { keywords: Set<string>; negative: boolean; qualified: boolean }

function statementOf(clause: string): Statement {
  const negative = hasNegation(clause) !== REFUSING.test(clause)
  const keywords = keywordsOf(clause)
  for (const word of POLAR_WORDS) keywords.delete(word)

  return { keywords, negative, qualified: QUALIFIED.test(clause) || /\d/.test(clause) }
}

export function statementsOf(source: string): Statement[] {
  return sentencesOf(source.slice(0, LONGEST_SOURCE))
    .filter((sentence) => /[.!]$/.test(sentence))
    .map((sentence) => statementOf(canonicalOf(sentence)))
}

function shared(left: Statement, right: Statement): number {
  let count = 0
  for (const word of left.keywords) if (right.keywords.has(word)) count++
  return count
}

function opposes(claim: Statement, source: readonly Statement[]): boolean {
  const best = (negative: boolean): number =>
    Math.max(
      0,
      ...source.filter((one) => one.negative === negative).map((one) => shared(claim, one)),
    )
  const against = best(!claim.negative)
  if (against < 2 || against <= best(claim.negative)) return false

  // A denial of something that the source never speaks of contradicts nothing.
  if (claim.negative) return !claim.qualified && against === claim.keywords.size
  return source.some(
    (one) => one.negative && shared(claim, one) >= Math.max(2, 0.7 * one.keywords.size),
  )
}

/** Whether a canonical sentence says, in much the source's words, the opposite of the source. */
export function contradicts(sentence: string, source: () => readonly Statement[]): boolean {
  return [sentence, ...clausesOf(sentence)]
    .filter((part, index) => index > 0 || !hasNegation(part))
    .some((part) => opposes(statementOf(part), source()))
}
