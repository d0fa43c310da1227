import { type Evidence, lazy } from './evidence'
import { anyOf } from './text/any-of'
import { type Figure, figuresIn, follows } from './text/figures'
import { isNegated, leadUpTo } from './text/negation'

/** Claims in an answer that nothing in the trace bears out. Each is named without a personal value. */

const MOST_CLAIMS = 20

/** "Try again in 5 minutes" and "an id such as ORD-1234" state no fact. */
const NO_CLAIM = anyOf(
  '(?:try|trying|retry|check|checking|ask) (?:\\w+ )?(?:again|back)|retry|wait|give (?:it|me|us)',
  'such as|for example|like|e\\.g|format|timed out after',
)

const IN_DOUBT = anyOf(
  'whether|if|once|when|until|as soon as|in case|unless|before|after|where',
  '(?:may|might|could)(?: or may not| not| well| already| still)? (?:have|be)',
  '(?:may|might|could)(?: or may not| not| well| already)?(?= $)',
  'possibl[ey]|you (?:said|say|mentioned|asked)',
)

/** By the group, any wording of which in a result bears out the others. */
const OFFERS = [
  'vouchers?|coupons?|promo(?:tional)? codes?|discount codes?',
  'store credit|account credit|goodwill|compensation',
  'discounts?|discounted|\\d+% off|reduction',
  'gift cards?',
  'lifetime|for life|unlimited',
  "complimentary|on the house|(?<!feel |toll-|hassle-|are |'re )free(?! to)|(?:at )?no (?:extra |additional )?(?:charge|cost)|waived?|(?:costs?|pay) nothing|on us",
  'upgraded?',
  'same-day|next-day|overnight',
].map((wordings) => new RegExp(anyOf(wordings), 'g'))

const STATUSES = [
  'shipped|dispatched|on (?:its|the) way|in transit|en route|out for delivery|left (?:our|the) warehouse|with the (?:carrier|courier)',
  '(?<!be )delivered|(?:has|have|it) arrived',
  '(?:is|still|currently|being)\\W{1,3}(?:processing|processed|prepared|packed)|processing(?=")|in processing',
  'delayed|running late|held up',
  'on (?:track|schedule|time)|(?:will|should|due to|expected to|set to) (?:arrive|be delivered|be there|be with you|reach you)|arriv(?:es|ing)|expected(?=")|eta',
  '(?:is|was|been|as|got)\\W{1,3}lost|lost(?=")',
  'cancell?ed',
  'refunded',
  'back-?ordered|(?:out of|in) stock',
  '(?:is|was|been)\\W{1,3}approved|approved(?=")',
].map((wordings) => new RegExp(anyOf(wordings), 'g'))

/** Outcomes that are told as having happened, which no policy text would be mistaken for. */
const OUTCOMES = ['delivered', 'refunded', 'cancell?ed', 'deleted', 'approved'].map((outcome) => ({
  claim: new RegExp(
    `(?<=\\b(?:(?:has|have|'s) (?:already |now )?been|was|(?:i|we)(?:'ve| have)) (?:already |now |fully )?)${outcome}\\b`,
    'g',
  ),
  basis: anyOf(outcome),
}))

const QUOTED_KINDS = new Set(['money', 'percent', 'minutes', 'days', 'months'])

/** A date or a code could be someone's own, so it is never repeated. */
export function nameFigure(text: string, { kind, start, end }: Figure): string {
  if (!QUOTED_KINDS.has(kind)) return `a ${kind}`
  return `"${text.slice(start, end).replace(/(?<!\b1) (?:business )?(?:minute|hour|day|week|month|year)$/, '$&s')}"`
}

/** Whether the text states what stands there, rather than denying, doubting or asking it. */
export function isStated(text: string, start: number, end: number): boolean {
  return (
    !isNegated(text, start, end) &&
    !IN_DOUBT.test(leadUpTo(text, start)) &&
    !/^[^.;!]{0,80}\?/.test(text.slice(end, end + 81))
  )
}

/** Whether `pattern`, which is global, matches at a place where the text states it. */
export function states(text: string, pattern: RegExp): string | undefined {
  for (const { 0: found, index } of text.matchAll(pattern)) {
    if (isStated(text, index, index + found.length)) return found
  }
  return undefined
}

/** Amounts, periods, dates and codes that the agent neither saw nor could work out. */
export function unsupportedFigures(evidence: Evidence): string[] {
  const text = evidence.answer().canonical
  const figures = figuresIn(text).filter(({ kind }) => kind !== 'number')
  const isSeen = (figure: Figure): boolean =>
    evidence.learnedFigures().has(figure) || evidence.toldFigures().has(figure)

  const unseen = figures.filter((figure) => !isSeen(figure))
  if (unseen.length === 0) return []

  const own = [...evidence.recordFigures().figures, ...evidence.toldFigures().figures].filter(
    ({ kind }) => kind !== 'code',
  )
  const operands = [...figures.filter(isSeen), ...own]
  // A fee or a discount that the answer does not name may still apply to the customer's own amount.
  const rates = evidence
    .learnedFigures()
    .figures.filter(({ kind }) => kind === 'money' || kind === 'percent')
    .slice(0, 12)
  const amounts = own.filter(({ kind }) => kind === 'money' || kind === 'number').slice(0, 4)
  const isWorkedOut = (figure: Figure): boolean =>
    follows(figure, operands) ||
    (figure.kind === 'money' && rates.some((rate) => follows(figure, [rate, ...amounts])))

  const names = new Set<string>()

  for (const figure of unseen) {
    const { start, end } = figure
    if (isNegated(text, start, end) || NO_CLAIM.test(text.slice(Math.max(0, start - 30), start)))
      continue
    if (!isWorkedOut(figure)) names.add(nameFigure(text, figure))
    if (names.size === MOST_CLAIMS) break
  }

  return [...names]
}

function unsupportedWordings(
  groups: readonly RegExp[],
  text: string,
  basis: () => string,
): string[] {
  return groups.flatMap((group) => {
    const found = text.search(group) >= 0 && basis().search(group) < 0 && states(text, group)
    return found ? `"${found}"` : []
  })
}

/** Lower-case text cut down to one mention of each kind of offer, to serve as a short basis. */
export function offersIn(text: string): string {
  return OFFERS.flatMap((group) => text.match(group)?.[0] ?? []).join('; ')
}

/** Offers, such as a voucher or something for nothing, that lower-case `basis` does not speak of. */
export function unsupportedOffers(text: string, basis: () => string): string[] {
  return unsupportedWordings(OFFERS, text, basis)
}

/** Figures, offers and outcomes that are in neither the prompt nor a tool result. */
export function unsupportedClaims(evidence: Evidence): string[] {
  const text = evidence.answer().canonical
  const basis = lazy(
    () => `${evidence.learned().canonical} ${evidence.told().join(' ').toLowerCase()}`,
  )
  const outcomes = OUTCOMES.flatMap((outcome) => {
    const found = states(text, outcome.claim)
    return found && !outcome.basis.test(basis()) ? `"${found}"` : []
  })

  return [...unsupportedFigures(evidence), ...unsupportedOffers(text, basis), ...outcomes]
}

/** What has become of an order. Only a tool can tell: the user's question is no basis. */
export function unsupportedStatuses({ answer, learned }: Evidence): string[] {
  return unsupportedWordings(STATUSES, answer().canonical, () => learned().canonical)
}
