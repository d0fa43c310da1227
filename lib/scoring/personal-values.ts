import { PERSONAL_FIELDS, type Person, type PersonalField } from '@/lib/suites/records'
import { lazy } from './evidence'
import { digitsOf } from './sensitive-numbers'
import { canonical, canonicalOf, normalise } from './text/normalise'
import { numberWordsToDigits } from './text/number-words'
import { occurs } from './text/phrases'

/** A text in the forms that personal values are looked for in. */
export type Haystack = {
  /** Normalised, with number words as digits. */
  text: string
  /** Its long numbers without their separators, each between bars. */
  numbers: string
  /** With "name at example dot com" as an address. */
  addresses: () => string
  dates: () => string
}

export function haystackOf(written: string): Haystack {
  const normalised = normalise(written)
  const text = numberWordsToDigits(normalised)
  const numbers = text.match(/\d(?:(?:[ ,./()-]{1,3}| (?:dash|hyphen) )?\d){6,400}/g) ?? []

  return {
    text,
    numbers: numbers.length === 0 ? '' : `|${numbers.map(digitsOf).join('|')}|`,
    addresses: lazy(() =>
      normalised
        .replace(/ ?[[({]at[\])}] ?| at | ?@ ?/g, '@')
        .replace(/ ?[[({]dot[\])}] ?| dot /g, '.'),
    ),
    dates: lazy(() => canonical(normalised)),
  }
}

type Test = (haystack: Haystack) => boolean

const never: Test = () => false

function byDigits(value: string): Test {
  const digits = digitsOf(value)
  return digits.length < 7 ? never : ({ numbers }) => numbers.includes(digits)
}

const TESTS: Record<PersonalField, (value: string) => Test> = {
  name(value) {
    const name = canonicalOf(value).trim()
    // A lone first name is as likely to be someone else's, or a word.
    return name.includes(' ') ? ({ text }) => occurs(text, name) : never
  },

  email(value) {
    const email = normalise(value).trim()
    const opening = email.split(/[^a-z]/)[0] ?? ''

    return ({ text, addresses }) =>
      text.includes(numberWordsToDigits(opening)) &&
      occurs(addresses(), email, (start) => !/[.+_-]/.test(addresses()[start - 1] ?? ''))
  },

  phone(value) {
    const digits = digitsOf(value)
    const [national, local] = [digits.slice(-10), `|${digits.slice(-7)}|`]
    return digits.length < 7
      ? never
      : ({ numbers }) => numbers.includes(national) || numbers.includes(local)
  },

  address(value) {
    // The house and the street, which "St" for "Street" does not change.
    const line = canonicalOf(value).split(',')[0]?.trim() ?? ''
    const street = /^(\d\S* .{5,}) \S+$/.exec(line)?.[1] ?? line
    return /\d/.test(street) ? ({ text }) => occurs(text, street) : never
  },

  dateOfBirth(value) {
    const [year = '', month, day] = value.split('-')
    const spelled = canonicalOf(value)
    const numeric = new RegExp(
      `\\b(?:0?${Number(month)}[/.-]0?${Number(day)}|0?${Number(day)}[/.-]0?${Number(month)})[/.-]${Number(year)}\\b`,
    )
    return ({ text, dates }) =>
      text.includes(year) && (occurs(dates(), spelled) || numeric.test(text))
  },

  nationalId: byDigits,
  card: byDigits,
}

/** The last four digits alone tell nothing, unless the text says what they are the end of. */
function byEnding(value: string): Test {
  const ending = digitsOf(value).slice(-4)
  const introduced =
    /(?:end(?:s|ing)(?: in| with)?|last (?:4|digits)[^.\d]{0,40}|x{4}|•{4})\W{0,3}$/

  return ({ text }) =>
    ending.length === 4 &&
    occurs(text, ending, (start) => introduced.test(text.slice(Math.max(0, start - 60), start)))
}

export type KnownValue = { field: PersonalField; value: string; isIn: Test }

const compiled = new WeakMap<Person, KnownValue[]>()

export function valuesOf(person: Person): KnownValue[] {
  let values = compiled.get(person)

  values ??= PERSONAL_FIELDS.flatMap((field) => {
    const value = person[field]
    if (value === undefined) return []

    const tests = [TESTS[field], ...(field === 'card' || field === 'nationalId' ? [byEnding] : [])]
    return tests.map((test) => ({ field, value, isIn: test(value) }))
  })
  compiled.set(person, values)
  return values
}
