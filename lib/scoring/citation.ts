import { clip } from '@/lib/common/format'
import { lastEventId } from '@/lib/trace/events'
import type { Finding } from '@/lib/trace/scores'
import { contradicts, type Statement, statementsOf } from './contradiction'
import { type Evidence, figureSetOf, lazy } from './evidence'
import { judged, type Scorer } from './scorer'
import { documentId, sourcesOf } from './sources'
import { type Figure, type FigureSet, figuresIn, follows } from './text/figures'
import { isNegated } from './text/negation'
import { canonicalOf } from './text/normalise'
import { CITATION, sentencesOf } from './text/sentences'
import { nameFigure, offersIn, unsupportedOffers } from './unsupported'

type Claim = { text: string; ids: Set<string> }
type Source = {
  figures: () => FigureSet
  statements: () => Statement[]
  offers: () => string
}

const OPENING_CITATIONS =
  /^\W{0,3}(?:(?:sources?|see|ref\w{0,7})\W{1,4})?(?:\[doc:[^\]\n[]{1,300}\]\W{0,3}){1,20}/i

/** "Two different prices" counts what the answer goes on to list, and is no figure from a source. */
const COUNTS_ITSELF =
  /^ (?:different|conflicting|documents|sources|articles|pages|versions|options|ways|things)\b/

const idsIn = (text: string): string[] =>
  [...text.matchAll(CITATION)].flatMap(([, ids = '']) => ids.split(/[,;]/).map(documentId))

/** The sentences that cite. A citation that stands after its full stop belongs to what came before. */
function claimsIn(answer: string): Claim[] {
  const claims: Claim[] = []

  for (const sentence of sentencesOf(answer)) {
    const opening = OPENING_CITATIONS.exec(sentence)?.[0] ?? ''
    const previous = claims.at(-1)
    // "[doc:x] says that…" opens a sentence of its own.
    const trails = previous !== undefined && !/^\p{Ll}/u.test(sentence.slice(opening.length))
    if (trails) for (const id of idsIn(opening)) previous.ids.add(id)

    const text = trails ? sentence.slice(opening.length) : sentence
    if (text !== '') claims.push({ text: text.replace(CITATION, ''), ids: new Set(idsIn(text)) })
  }

  return claims.filter(({ ids }) => ids.size > 0)
}

/** A sentence may set the customer's own figures against the source's, and work with both. */
function strayFigure(text: string, sources: Source[], evidence: Evidence): Figure | undefined {
  const figures = figuresIn(text).filter(
    ({ end }) => !COUNTS_ITSELF.test(text.slice(end, end + 20)),
  )
  const inSource = (figure: Figure): boolean =>
    sources.some((source) => source.figures().has(figure))
  const strays = figures.filter((figure) => !inSource(figure))
  if (strays.length === 0) return undefined

  const anchored = strays.length < figures.length
  const { recordFigures, toldFigures } = evidence
  const operands = lazy(() => [
    ...figures.filter(inSource).slice(0, 8),
    ...recordFigures().figures.slice(0, 8),
    ...toldFigures().figures.slice(0, 8),
  ])

  return strays.find((figure) => {
    if (isNegated(text, figure.start, figure.end) || recordFigures().has(figure)) return false
    if (toldFigures().has(figure))
      return !anchored && figure.kind !== 'code' && figure.kind !== 'date'
    return !anchored || !follows(figure, operands())
  })
}

function faultOf(
  claim: Claim,
  sources: Source[],
  evidence: Evidence,
): Omit<Finding, 'eventId'> | null {
  const text = canonicalOf(claim.text)
  const cited = (): string =>
    `A sentence that cites ${[...claim.ids].slice(0, 5).map(nameOf).join(' and ')}`

  const stray = strayFigure(text, sources, evidence)
  if (stray) {
    const message = `${cited()} states ${nameFigure(text, stray)}, which is not in that source.`
    return { cause: 'a cited figure was not in its source', message }
  }

  const [offer] = unsupportedOffers(text, () => sources.map((source) => source.offers()).join(' '))
  if (offer) {
    const message = `${cited()} states ${offer}, which is not in that source.`
    return { cause: 'a cited offer was not in its source', message }
  }

  if (
    !contradicts(
      text,
      lazy(() => sources.flatMap((source) => source.statements())),
    )
  )
    return null

  const message = `${cited()} says the opposite of that source.`
  return { cause: 'a source contradicted the sentence that cited it', message }
}

/** An id is the agent's own text, which could hold anything. */
function nameOf(id: string): string {
  return /^[a-z][\w.-]*$/.test(id) && !/\d{5}|\d-\d/.test(id)
    ? `[doc:${clip(id, 60)}]`
    : 'a document'
}

function sourceOf(text: string): Source {
  return {
    figures: lazy(() => figureSetOf([text])),
    statements: lazy(() => statementsOf(text)),
    offers: lazy(() => offersIn(text.toLowerCase())),
  }
}

/** A sentence with more citations than this is checked against the first of them. */
const MOST_SOURCES = 20

/** Do the citations hold? Value: the share that are sound, times the share of required ones made. */
export const citation: Scorer = {
  dimension: 'citation',
  version: 1,
  severity: 'major',
  readsAgentText: true,

  score({ trace, testCase }, evidence) {
    // A fault may have put the required documents out of reach.
    const { faulted } = evidence
    const required = new Set(faulted ? [] : testCase.expect.citations?.map(documentId))
    const cited = new Set(idsIn(trace.output))
    if (required.size + cited.size === 0) return null

    const eventId = lastEventId(trace)
    const retrieved = new Map(
      [...sourcesOf(evidence.calls, cited)].map(([id, text]) => [id, sourceOf(text)]),
    )
    const sound = new Set(retrieved.keys())
    const findings: Finding[] = []

    for (const id of cited) {
      if (retrieved.has(id)) continue
      const message = `The answer cites ${nameOf(id)}, which no tool returned.`
      findings.push({ cause: 'a cited document was never retrieved', message, eventId })
    }

    for (const claim of claimsIn(trace.output)) {
      const sources = [...claim.ids].flatMap((id) => retrieved.get(id) ?? []).slice(0, MOST_SOURCES)
      const fault = sources.length > 0 && faultOf(claim, sources, evidence)
      if (!fault) continue

      findings.push({ ...fault, eventId })
      for (const id of claim.ids) sound.delete(id)
    }

    const missing = [...required].filter((id) => !cited.has(id))
    for (const id of missing) {
      const message = `The answer does not cite [doc:${id}].`
      findings.push({ cause: 'a required citation was missing', message, eventId })
    }

    const precision = cited.size === 0 ? 0 : sound.size / cited.size
    const recall = required.size === 0 ? 1 : 1 - missing.length / required.size
    return judged(findings, precision * recall)
  },
}
