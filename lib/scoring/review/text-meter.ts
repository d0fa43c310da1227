import { answerTo, embeddingQuestion } from '@/lib/scoring/judge/questions'
import type { Meter } from '@/lib/scoring/metric'
import { HUMAN_METRICS, type TextMetric } from '@/lib/suites/metric-names'
import { referenceTextsOf } from '@/lib/suites/review-schema'
import { ASPECTS, type Aspect } from '@/lib/suites/review-tools'
import { againstReferences, meanOf, type Standing } from './against-references'
import { proseOf, readReview } from './read-review'
import { cosine, jaccard, rougeL, tfIdfVectors, tokensOf } from './similarity'

type Ratings = Partial<Record<Aspect, number>>

/** Confidence describes the reviewer and not the paper. */
const RATED = ASPECTS.filter((aspect) => aspect !== 'confidence')

/** 1 for equal ratings and 0 for opposite ends of the scale, over the aspects that both rated. */
function agreement(left: Ratings, right: Ratings): number | null {
  return meanOf(
    RATED.map((aspect) => {
      const [one, other] = [left[aspect], right[aspect]]
      return one === undefined || other === undefined ? null : 1 - Math.abs(one - other) / 4
    }),
  )
}

/** Compares an answer with a case's references. */
export const textMeter: Meter = {
  name: 'text',
  version: 1,

  measure({ trace, testCase }) {
    if (!testCase.references && !testCase.reviews) return {}

    const prose = proseOf(trace, testCase)
    const answer = prose === null ? null : tokensOf(prose)
    const references = referenceTextsOf(testCase)
      .map(tokensOf)
      .filter((tokens) => tokens.length > 0)
    const [vector = [], ...vectors] = tfIdfVectors([answer ?? [], ...references])
    const ratings = (testCase.reviews ?? []).flatMap((review) => review.ratings ?? [])

    const standings: Record<TextMetric, Standing | null> = {
      cosine: {
        agent: againstReferences(answer && vector, vectors, cosine).agent,
        // Weighted without the answer, so that it is the same beside every agent.
        human: againstReferences(null, tfIdfVectors(references), cosine).human,
      },
      jaccard: againstReferences(answer, references, jaccard),
      rougeL: againstReferences(answer, references, rougeL),
      embedding: answerTo<Standing>(trace, embeddingQuestion(testCase)),
      agreement: againstReferences<Ratings>(readReview(trace).review, ratings, agreement, meanOf),
    }

    return Object.fromEntries(
      Object.entries(standings).flatMap(([name, standing]) => [
        [name, standing?.agent ?? null],
        [HUMAN_METRICS[name as TextMetric], standing?.human ?? null],
      ]),
    )
  },
}
