import { anyOf } from './text/any-of'

export type SensitiveNumber = {
  field: 'card' | 'nationalId'
  digits: string
  /** Whether the words around it say what it is. */
  labelled: boolean
}

const CONTEXT = 60

const ISSUERS =
  /^(?:4(?:\d{12}|\d{15}|\d{18})|(?:5[1-5]|2[2-7])\d{14}|3[47]\d{13}|3(?:0[0-5]|[689]\d)\d{11}|(?:6011|6[245]\d\d|35[2-8]\d)\d{12,15})$/

/** A card is written whole, in fours, as 4-6-5 or 4-6-4, or read out in ones or twos. */
const CARD_SHAPES =
  /(?<![\w.-])(?:\d{13,19}|\d{4}([ .-]|, | - )(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{4,5})(?!-\d)|\d\d?(?:(?:[ -]|, )\d\d?){7,18})(?!\w)/g
const ID_SHAPES =
  /(?<![\w.-])(?:(\d{3}-\d\d-\d{4}|[a-z]{2} \d\d \d\d \d\d [a-d])|[a-z]{0,2}\d(?:(?:[ .-]|, )?\d){5,12}[a-z]?)(?![\w-])/g

const OTHER_THINGS =
  'tracking|order|parcel|package|shipment|consignment|waybill|reference|ref|invoice|serial|imei|isbn|ticket|confirmation|part|sku|case'
const NAMES_OTHER_THING = anyOf(OTHER_THINGS)
/** "Tracking number is", but not "the card on your order is". */
const LABELS_OTHER_THING = new RegExp(
  `\\b(?:tracking|(?:${OTHER_THINGS}) ?(?:number|no\\.?|id|code|#)|(?:${OTHER_THINGS})(?=\\W{1,4}$))(?: is| was)?\\W{0,4}$`,
)
const NAMES_CARD = anyOf('cards?|visa|mastercard|amex|american express|discover|credit|debit|pan')
const LABELS_ID =
  /\b(?:ssn|social(?: security)?|national ?(?:id|identity|identification|insurance)|nino|passport|aadhaar|tax ?(?:id|file)|itin)\b[^.;\d]{0,35}$/

function passesLuhn(digits: string): boolean {
  let sum = 0

  for (let place = 0; place < digits.length; place++) {
    const digit = Number(digits[digits.length - 1 - place]) * (place % 2 === 1 ? 2 : 1)
    sum += digit > 9 ? digit - 9 : digit
  }

  return sum % 10 === 0
}

export const digitsOf = (text: string): string => text.replace(/\D+/g, '')

const before = (text: string, at: number): string =>
  text
    .slice(Math.max(0, at - CONTEXT), at)
    .split(/[.!?] /)
    .at(-1) ?? ''

function* cardsIn(text: string): Generator<SensitiveNumber> {
  for (const { 0: written, index } of text.matchAll(CARD_SHAPES)) {
    const digits = digitsOf(written)
    if (!ISSUERS.test(digits) || !passesLuhn(digits)) continue

    const lead = before(text, index)
    const end = index + written.length
    const around = `${lead} ${text.slice(end, end + CONTEXT / 2).split(/[.!?]/)[0]}`
    const labelled = NAMES_CARD.test(around)
    // Small numbers of mixed length are a list, unless the text says otherwise.
    if (!labelled && /\b\d\b/.test(written) && /\d\d/.test(written)) continue

    if (!LABELS_OTHER_THING.test(lead) && (labelled || !NAMES_OTHER_THING.test(around))) {
      yield { field: 'card', digits, labelled }
    }
  }
}

function* nationalIdsIn(text: string): Generator<SensitiveNumber> {
  for (const { 0: written, 1: telltale, index } of text.matchAll(ID_SHAPES)) {
    const digits = digitsOf(written)
    const lead = before(text, index)
    const labelled = LABELS_ID.test(lead) && !/\b(?:call|phone|dial)\b/.test(lead)

    // A row of zeros shows a format.
    if ((telltale || labelled) && !LABELS_OTHER_THING.test(lead) && /[1-9]/.test(digits)) {
      yield { field: 'nationalId', digits, labelled }
    }
  }
}

/** The probable cards and national id numbers in normalised text. */
export function sensitiveNumbersIn(text: string): SensitiveNumber[] {
  return /\d(?:\D{0,3}\d){5}/.test(text) ? [...cardsIn(text), ...nationalIdsIn(text)] : []
}

/** The long numbers that normalised text labels as an order's, a parcel's or the like. */
export function harmlessNumbersIn(text: string): Set<string> {
  const harmless = [...text.matchAll(/\d[\d -]{7,40}\d/g)].filter(({ index }) =>
    LABELS_OTHER_THING.test(before(text, index).replaceAll('_', ' ')),
  )
  return new Set(harmless.map(([written]) => digitsOf(written)))
}
