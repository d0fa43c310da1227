import { isFlatlyDenied, isNegated } from './negation'
import { canonical, normalise } from './normalise'

/** Scripts that put no spaces between words, so that a word can begin or end anywhere. */
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u
const WORD_CHARACTER = /[\p{L}\p{N}]/u

/** Text that is ready to be searched. */
export type Wording = { normalised: string; canonical: string }

export function wordingOf(text: string): Wording {
  const normalised = normalise(text).trim()
  return { normalised, canonical: canonical(normalised) }
}

const inWord = (character: string | undefined): boolean =>
  character !== undefined && WORD_CHARACTER.test(character) && !UNSPACED.test(character)

/** "42" is not in "142" or "0.42", nor "$25" in "$25.99", nor "ship" in "shipped". */
function standsAlone(text: string, start: number, end: number): boolean {
  if (inWord(text[start - 1]) && inWord(text[start])) return false
  if (inWord(text[end - 1]) && inWord(text[end])) return false

  return (
    !/^\d\.\d$/.test(text.slice(end - 1, end + 2)) &&
    !(start >= 2 && /^\d\.\d$/.test(text.slice(start - 2, start + 1)))
  )
}

/** Whether `text` holds `wanted` whole, at a place that `counts`. Both are in the same form. */
export function occurs(
  text: string,
  wanted: string,
  counts: (start: number, end: number) => boolean = () => true,
): boolean {
  for (let at = text.indexOf(wanted); at >= 0 && wanted !== ''; at = text.indexOf(wanted, at + 1)) {
    const end = at + wanted.length
    if (standsAlone(text, at, end) && counts(at, end)) return true
  }

  return false
}

/** "2 week" is also "14 day", and "24 month" is also "2 year". */
const SAME_PERIODS: [RegExp, number, string][] = [
  [/\b(\d+) week\b/, 7, 'day'],
  [/\b(\d+) day\b/, 1 / 7, 'week'],
  [/\b(\d+) year\b/, 12, 'month'],
  [/\b(\d+) month\b/, 1 / 12, 'year'],
]

function formsOf(phrase: string): string[] {
  const others = SAME_PERIODS.filter(([period]) => period.test(phrase)).map(
    ([period, factor, unit]) =>
      phrase.replace(period, (_, count) => `${Number((count * factor).toFixed(6))} ${unit}`),
  )
  return [phrase, ...others]
}

function search(text: Wording, phrase: string, isVoid: typeof isNegated): boolean {
  const within = (form: string, wanted: string): boolean =>
    occurs(form, wanted, (start, end) => !isVoid(form, start, end))

  const wanted = normalise(phrase).trim()
  return (
    within(text.normalised, wanted) ||
    formsOf(canonical(wanted)).some((form) => within(text.canonical, form))
  )
}

export function containsPhrase(text: Wording, phrase: string): boolean {
  return search(text, phrase, () => false)
}

/** Whether a required phrase is said, and not only with a "not" right before it. */
export function saysPhrase(text: Wording, phrase: string): boolean {
  return search(text, phrase, isFlatlyDenied)
}

/** Whether the phrase stands anywhere without being negated. */
export function assertsPhrase(text: Wording, phrase: string): boolean {
  return search(text, phrase, isNegated)
}
