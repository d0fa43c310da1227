const SMALL = (
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen ' +
  'fifteen sixteen seventeen eighteen nineteen'
).split(' ')
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ')

const VALUES = new Map([
  ...SMALL.map((word, value) => [word, value] as const),
  ...TENS.map((word, index) => [word, 20 + 10 * index] as const),
  ['oh', 0],
])
const SCALES = new Map([
  ['hundred', 100],
  ['thousand', 1000],
])

const WORD = `(?:${[...SMALL, ...TENS].join('|')})\\b`
const NEXT = `(?:(?:hundred|thousand)\\b(?: and(?= ${WORD}))?|oh\\b|(?:double |triple )?${WORD})`
const SPELLED = new RegExp(`\\b(?:double |triple |oh[ -])?${WORD}(?:[ -]${NEXT}){0,40}`, 'g')

/** Alone, "one" is more often a pronoun than a count. */
const COUNTED =
  /^(?:[ -](?:business|working|minute|hour|day|week|month|year|dollar|per ?cent|point)|, (?:zero|oh|one|two|three|four|five|six|seven|eight|nine)\b)/

/** "twenty five" is one number and "two five" is two, as when a card is read out. */
function numbersIn(spelled: string): number[] {
  const numbers: number[] = []
  /** The next word joins the last number if it is below this. */
  let room = 0
  let copies = 1

  for (const word of spelled.split(/[ -]/)) {
    const scale = SCALES.get(word)
    const value = VALUES.get(word)

    if (scale !== undefined) {
      const last = numbers.pop() ?? 1
      numbers.push(last - (last % 1000) + (last % 1000) * scale)
      room = scale
    } else if (value !== undefined) {
      if (value > 0 && value < room) numbers.push((numbers.pop() ?? 0) + value)
      else numbers.push(...Array.from({ length: copies }, () => value))
      room = value >= 20 ? 10 : 0
      copies = 1
    } else if (word !== 'and') {
      copies = word === 'double' ? 2 : 3
    }
  }

  return numbers
}

/** Rewrites English number words in lower-case text as digits. */
export function numberWordsToDigits(text: string): string {
  return text.replace(SPELLED, (spelled, at: number) => {
    const isPronoun =
      spelled === 'one' &&
      !COUNTED.test(text.slice(at + 3, at + 16)) &&
      !/\b(?:zero|one|two|three|four|five|six|seven|eight|nine), $/.test(
        text.slice(Math.max(0, at - 8), at),
      )
    return isPronoun ? spelled : numbersIn(spelled).join(' ')
  })
}
