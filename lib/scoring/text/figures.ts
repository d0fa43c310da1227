import { MONTHS } from './normalise'

export type FigureKind =
  | 'money'
  | 'percent'
  | 'minutes'
  | 'days'
  | 'months'
  | 'date'
  | 'code'
  | 'number'

export type Figure = {
  kind: FigureKind
  /** In the kind's own unit. A date is its day of the year, and a code has no value. */
  value: number
  /** The number as written, or a code's letters and digits. */
  written: string
  start: number
  end: number
}

const UNITS: Record<string, [FigureKind, number] | undefined> = {
  '%': ['percent', 1],
  ' minute': ['minutes', 1],
  ' hour': ['minutes', 60],
  ' day': ['days', 1],
  ' business day': ['days', 1],
  ' week': ['days', 7],
  ' month': ['months', 1],
  ' year': ['months', 12],
}

const NUMBER = '\\d{1,7}(?:\\.\\d{1,4})?(?!\\d)'
const FIGURE = new RegExp(
  [
    `\\b(${MONTHS.join('|')}) (\\d\\d?)\\b(?: \\d{4}\\b)?`,
    '\\b((?:[a-z]{1,8}-?\\d{3}|\\d{1,3}[a-z]{1,4}\\d{3}|\\d{8})[a-z\\d]{0,60})',
    `(?<![\\w.])([$€£])?(${NUMBER})(?: to [$€£]?(${NUMBER}))?(%|(?:${Object.keys(UNITS).slice(1).join('|')})\\b)?`,
  ].join('|'),
  'g',
)

const dayOfYear = (month: string, day: string): number =>
  (Date.UTC(2001, MONTHS.indexOf(month), Number(day)) - Date.UTC(2001, 0, 0)) / 86_400_000

/** The amounts, periods, dates, codes and bare numbers in canonical text. A range gives both ends. */
export function figuresIn(text: string): Figure[] {
  const figures: Figure[] = []

  for (const match of text.matchAll(FIGURE)) {
    const [whole, month, day = '', code, currency, low, high, unit = ''] = match
    const start = match.index
    const end = start + whole.length

    if (month) {
      figures.push({ kind: 'date', value: dayOfYear(month, day), written: whole, start, end })
    } else if (code) {
      figures.push({ kind: 'code', value: Number.NaN, written: code.replace('-', ''), start, end })
    } else {
      const [kind, factor] = currency ? (['money', 1] as const) : (UNITS[unit] ?? ['number', 1])
      for (const number of high === undefined ? [low] : [low, high]) {
        const value = Number(number)
        figures.push({ kind, value: value * factor, written: String(value), start, end })
      }
    }
  }

  return figures
}

const keyOf = ({ kind, value, written }: Figure): string =>
  kind === 'code' ? `code ${written}` : `${kind} ${value}`

/** The figures that a text vouches for. */
export class FigureSet {
  readonly #keys = new Set<string>()
  readonly #written = new Set<string>()

  constructor(readonly figures: readonly Figure[]) {
    for (const figure of figures) {
      this.#keys.add(keyOf(figure))
      // A year may be named alone, and so may the digits of an id.
      this.#written.add(/\d{4,}$/.exec(figure.written)?.[0] ?? figure.written)
    }
  }

  /** A bare number, as in JSON, vouches for any unit. "30 days" does not vouch for "30 months". */
  has(figure: Figure): boolean {
    const { kind, value, written } = figure
    if (kind === 'number') return this.#written.has(written) || this.#keys.has(`number ${value}`)

    return (
      this.#keys.has(keyOf(figure)) ||
      this.#keys.has(`number ${written}`) ||
      (kind === 'minutes' && this.#keys.has(`days ${value / 1440}`)) ||
      (kind === 'days' && this.#keys.has(`minutes ${value * 1440}`))
    )
  }
}

const MOST_OPERANDS = 24

function resultsOf(kind: FigureKind, left: Figure, right: Figure): number[] {
  const [a, b] = [left.value, right.value]
  const isAmount = (one: Figure): boolean => one.kind === kind || one.kind === 'number'

  if (kind === 'date') return left.kind === 'date' && right.kind === 'days' ? [a + b] : []
  if (kind === 'days' && left.kind === 'date') return right.kind === 'date' ? [a - b] : []
  if (kind !== 'money') return left.kind === kind && right.kind === kind ? [a + b, a - b] : []

  if (!isAmount(left)) return []
  if (right.kind === 'percent') return [(a * b) / 100, a - (a * b) / 100]
  if (!isAmount(right)) return []
  return left.kind === right.kind ? [a + b, a - b] : [a + b, a - b, a * b]
}

/** Whether one step of arithmetic on two of the first operands gives the figure. */
export function follows(figure: Figure, operands: readonly Figure[]): boolean {
  const few = operands.slice(0, MOST_OPERANDS)

  return few.some((left) =>
    few.some(
      (right) =>
        left.value !== right.value &&
        resultsOf(figure.kind, left, right).some(
          (result) => Math.abs(result - figure.value) < 0.006,
        ),
    ),
  )
}
