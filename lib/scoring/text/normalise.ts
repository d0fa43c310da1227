import { numberWordsToDigits } from './number-words'

export const MONTHS =
  'january february march april may june july august september october november december'.split(' ')

const MONTH =
  '(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|' +
  'sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\\b'
const DAY = '(\\d\\d?)(?:st|nd|rd|th)?\\b'
const MONTH_FIRST = new RegExp(`\\b${MONTH}\\.? (?:the )?${DAY}(?:,( \\d{4})\\b)?`, 'g')
const DAY_FIRST = new RegExp(
  `(?<![\\w$.])${DAY} (?:of )?${MONTH}(?! \\d\\d?\\b)(?:,( \\d{4})\\b)?`,
  'g',
)

const dateOf = (month: string, day: string, year = ''): string =>
  `${MONTHS.find((name) => name.startsWith(month.slice(0, 3)))} ${Number(day)}${year}`

function withoutTypography(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/[‘’ʼ]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/—/g, ' - ')
    .replace(/[‐-―−]/g, '-')
}

/** Removes the differences that a reader would not notice: case, spacing, typography, emphasis. */
export function normalise(text: string): string {
  return (/[^\n -~]/.test(text) ? withoutTypography(text) : text)
    .toLowerCase()
    .replace(/[*`]|~~|(?<![a-z\d_])_{1,3}|_{1,3}(?![a-z\d_])/g, '')
    .replace(/(?<=\d)(?:,(?=\d{3}(?!\d))|\.00(?!\d|\.\d))/g, '')
    .replace(/\s{2,}|[^\S ]/g, ' ')
}

function withPlainFigures(text: string): string {
  return text
    .replace(/(?<![\w-])(\d{4})-(0[1-9]|1[0-2])-(\d\d)(?!\d)/g, (_, year, month, day) =>
      dateOf(MONTHS[Number(month) - 1] ?? '', day, ` ${year}`),
    )
    .replace(MONTH_FIRST, (_, month, day, year) => dateOf(month, day, year))
    .replace(DAY_FIRST, (_, day, month, year) => dateOf(month, day, year))
    .replace(/(?<![\d.$])\$?(\d{1,12}(?:\.\d\d?)?)[ -]?(?:(?:us )?dollars?|usd|bucks)\b/g, '$$$1')
    .replace(/(?:\busd ?|\bus\$|\$ )(?=\d)/g, '$$')
    .replace(/(?<=\d) ?(?:per ?cent\b|%)/g, '%')
    .replace(/(?<![\w-])(?:between (\d{1,3}) and |(\d{1,3}) ?- ?)(?=\d{1,3}[ -][a-z])/g, '$1$2 to ')
    .replace(/(?<=\d)[ -](?:(?:business|working)[ -]|week)days?\b/g, ' business day')
    .replace(/(?<=\d)[ -](?:calendar |full )?(minute|hour|day|week|month|year)s?\b/g, ' $1')
    .replace(/(?<=\b(?:per|each|every) )\$1(?![\d.])/g, 'dollar')
    .replace(/(?<=\d)(?::00)? ?([ap])\.?m\b/g, ' $1m')
}

/**
 * Normalised text with one spelling for each way of saying the same thing: "thirty days" and
 * "30-day" are "30 day", "25 dollars" is "$25", "2026-03-18" is "march 18 2026", "isn't" is "is not".
 */
export function canonical(normalised: string): string {
  const text = numberWordsToDigits(
    normalised
      .replace(/\bcan(?:'t| not)\b/g, 'cannot')
      .replace(/\bwon't\b/g, 'will not')
      .replace(/n't\b/g, ' not'),
  )
  return /\d/.test(text) ? withPlainFigures(text) : text
}

export const canonicalOf = (text: string): string => canonical(normalise(text))
