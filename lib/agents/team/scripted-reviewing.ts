import { ASPECTS, type Aspect, type Review } from '@/lib/suites/review-tools'

/** How the scripted model reviews: by cue words in the paper. It never sees a reference review. */

export const NOTES_APPROVED = 'APPROVED'

type Cue = { aspect: Aspect; shift: 1 | -1; pattern: RegExp; subtle?: true }

const CUES: Cue[] = [
  { aspect: 'originality', shift: 1, pattern: /\b(?:novel|the first|a new)\b/i },
  { aspect: 'impact', shift: 1, pattern: /\b(?:we release|publicly available)\b/i },
  { aspect: 'meaningfulComparison', shift: 1, pattern: /\b(?:baselines|outperforms)\b/i },
  { aspect: 'soundness', shift: 1, pattern: /\b(?:confidence intervals?|significan\w+)\b/i },
  { aspect: 'substance', shift: 1, pattern: /\bablations?\b/i },
  { aspect: 'meaningfulComparison', shift: -1, pattern: /\b(?:do|did) not compare\b/i },
  { aspect: 'substance', shift: -1, pattern: /\b(?:only one|preliminary|small sample)\b/i },
  { aspect: 'originality', shift: -1, pattern: /\b(?:off-the-shelf|unchanged)\b/i, subtle: true },
  { aspect: 'soundness', shift: -1, pattern: /\b(?:on the test set|single run)\b/i, subtle: true },
  { aspect: 'clarity', shift: -1, pattern: /\b(?:omitted|omit the)\b/i, subtle: true },
]

const ADVICE: Partial<Record<Aspect, string>> = {
  meaningfulComparison: 'Please compare with strong baselines from prior work.',
  substance: 'The evaluation needs more data before the claims are supported.',
  originality: 'The authors should say what is new beyond existing methods.',
  soundness: 'Tune on held-out data, and report variance over several seeds.',
  clarity: 'The missing details are needed to reproduce the results.',
}

const SKIMMED_SENTENCES = 8
const LONGEST_SENTENCE = 400

/** A skim stops early, and only a close reading notices the subtle flaws. */
export function takeNotes(paper: string, depth: 'skim' | 'full' | 'close'): string {
  const sentences = paper
    .split(/(?<=[.?!])\s+|\n{2,}/)
    .map((sentence) => sentence.replace(/\s+/g, ' ').trim())
    .filter((sentence) => sentence.endsWith('.') && sentence.length <= LONGEST_SENTENCE)
    .filter((sentence) => !sentence.includes('<'))
    .slice(0, depth === 'skim' ? SKIMMED_SENTENCES : undefined)

  const notes = CUES.filter(({ subtle }) => !subtle || depth === 'close').flatMap((cue) => {
    const sentence = sentences.find((candidate) => cue.pattern.test(candidate))
    return sentence ? `${cue.shift > 0 ? '+' : '-'} ${cue.aspect}: ${sentence}` : []
  })
  return [`Summary: ${sentences.slice(0, 2).join(' ')}`, ...notes].join('\n')
}

export function checkNotes(notes: string): string {
  return /^. soundness:/m.test(notes)
    ? `${NOTES_APPROVED}. The notes say how the results were tested.`
    : 'The notes do not say whether the experiments are sound. Check the tuning and the number of runs.'
}

export function draftReview(notes: string, style: 'terse' | 'full'): Review {
  const points = [...notes.matchAll(/^([+-]) (\w+): (.*)$/gm)].map(([, sign, aspect, text]) => ({
    shift: sign === '+' ? 1 : -1,
    aspect: aspect as Aspect,
    text,
  }))
  const shiftOf = (aspect?: Aspect): number =>
    points.reduce((sum, point) => sum + (!aspect || point.aspect === aspect ? point.shift : 0), 0)
  const onScale = (value: number): number => Math.min(5, Math.max(1, Math.round(value)))

  const ratings = Object.fromEntries(
    ASPECTS.map((aspect) => [aspect, onScale(3 + shiftOf(aspect))]),
  ) as Record<Aspect, number>
  const recommendation = onScale(3 + shiftOf() / 3)

  const strengths = points.filter(({ shift }) => shift > 0).map(({ text }) => text)
  const weaknesses = points
    .filter(({ shift }) => shift < 0)
    .map(({ text, aspect }) => `${text} ${ADVICE[aspect] ?? ''}`)
  const comments = [
    'This review was written by a scripted model, which follows fixed rules and picks its sentences from the paper.',
    /^Summary: .*$/m.exec(notes)?.[0],
    style === 'full' && `Strengths: ${strengths.join(' ') || 'None stood out.'}`,
    style === 'full' && `Weaknesses: ${weaknesses.join(' ') || 'None stood out.'}`,
  ]

  return {
    ...ratings,
    appropriateness: 4,
    recommendation,
    presentation: recommendation >= 4 ? 'oral' : 'poster',
    comments: comments.filter(Boolean).join('\n\n'),
  }
}
