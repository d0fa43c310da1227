import type { Interval } from './intervals'

/**
 * A test that the candidate is worse which may be read after every case. It bets on each paired
 * difference; were the candidate no worse, the chance that the wealth ever grows twentyfold is at
 * most 5% (Ville's inequality). It makes no finite-population correction: the base is one random
 * run, and treating its results as the truth would call identical agents different.
 */

const WEALTH_TO_REJECT = 1 / 0.05

/** The starting wealth is split over fixed stakes. The small one finds a small drop in a large suite. */
const BETS = [
  { stake: 0.1, share: 0.04 },
  { stake: 0.35, share: 0.24 },
  { stake: 0.5, share: 0.24 },
  { stake: 0.65, share: 0.24 },
  { stake: 0.8, share: 0.24 },
]

const BORROWED_EACH = 3
const MOST_BORROWED_SHARE = 0.45
const BORROW_BELOW_SLOPE = 0.75
const PRIOR = { slope: 0.5, weight: 3 }

/** Whether betting that `drops` average more than `bound` would ever have won. */
function everRejects(drops: readonly number[], bound: number): boolean {
  const wealth = BETS.map(({ share }) => share)

  return drops.some((drop) => {
    let total = 0
    for (const [index, { stake }] of BETS.entries()) {
      // Dividing keeps a loss below the whole stake for any bound, and changes nothing at zero.
      wealth[index] =
        (wealth[index] ?? 0) * (1 + (stake * (drop - bound)) / (1 + Math.max(0, bound)))
      total += wealth[index]
    }
    return total >= WEALTH_TO_REJECT
  })
}

/** The largest mean that the bets rule out from below. */
function lowerBound(drops: readonly number[]): number {
  let [low, high] = [-1, 1]

  // The first midpoint is zero, so the bound's sign always agrees with the test.
  for (let step = 0; step < 30; step++) {
    const middle = (low + high) / 2
    if (everRejects(drops, middle)) low = middle
    else high = middle
  }

  return low === 0 ? high : low
}

export class BettingTest {
  readonly #drops: number[] = []
  readonly #sums = { count: 0, base: 0, candidate: 0, squares: 0, products: 0 }
  #wealth = BETS.map(({ share }) => share)
  #next = 0
  #end: number
  #worse = false

  /** `base` holds the base run's pass share for each case in the planned, random order; null if unscored. */
  constructor(private readonly base: readonly (number | null)[]) {
    this.#end = base.length
  }

  get worse(): boolean {
    return this.#worse
  }

  /** How many paired cases were bet on. */
  get cases(): number {
    return this.#drops.length
  }

  /** Takes the candidate's pass share for the next planned case. Null, for an unscored one, is skipped. */
  observe(candidate: number | null): void {
    const position = this.#next++
    const own = this.base[position] ?? null
    if (this.#worse || position >= this.#end || own === null || candidate === null) return

    const drop = this.#reference(own) - candidate
    this.#drops.push(drop)
    this.#wealth = BETS.map(({ stake }, index) => (this.#wealth[index] ?? 0) * (1 + stake * drop))
    this.#worse = this.#wealth.reduce((sum, part) => sum + part) >= WEALTH_TO_REJECT

    this.#sums.count++
    this.#sums.base += own
    this.#sums.candidate += candidate
    this.#sums.squares += own * own
    this.#sums.products += own * candidate
  }

  /** Candidate minus base. Each end is a one-sided 95% bound that holds whenever the test is read. */
  interval(): Interval {
    const gains = this.#drops.map((drop) => -drop)
    const [low, high] = [lowerBound(gains), -lowerBound(this.#drops)]
    const mean = gains.reduce((sum, gain) => sum + gain, 0) / Math.max(1, gains.length)

    return { value: mean, low: Math.min(low, mean), high: Math.max(high, mean) }
  }

  /**
   * What the candidate is measured against. Where the base's result on a case says little about the
   * candidate's, it is mostly noise, so it is blended with base results from the far end of the order.
   * Those cost nothing, and each is used once and never tested, which keeps every bet fair.
   */
  #reference(own: number): number {
    const slope = this.#slope()
    const start = this.#end - BORROWED_EACH
    const affordable = start >= Math.max(this.#next, (1 - MOST_BORROWED_SHARE) * this.base.length)
    if (slope >= BORROW_BELOW_SLOPE || !affordable) return own

    const borrowed = this.base.slice(start, this.#end).map((share) => share ?? own)
    this.#end = start

    const pooled = borrowed.reduce((sum, share) => sum + share, own) / (BORROWED_EACH + 1)
    return slope * own + (1 - slope) * pooled
  }

  /** How far the candidate has followed the base so far: a regression slope, shrunk towards a prior. */
  #slope(): number {
    const { count, base, candidate, squares, products } = this.#sums
    const covariance = count > 0 ? products - (base * candidate) / count : 0
    const variance = count > 0 ? squares - (base * base) / count : 0

    return Math.max(0, (covariance + PRIOR.slope * PRIOR.weight) / (variance + PRIOR.weight))
  }
}
