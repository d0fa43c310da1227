import tQuantile from '@stdlib/stats-base-dists-t-quantile'

/** A mean with its 95% t interval. With no spread to go by, it has no interval. */
export type MeanEstimate = {
  mean: number
  sd: number | null
  low: number | null
  high: number | null
  n: number
}

/** Welford's running mean and variance, from which a value can also be taken back. */
export class Moments {
  #count = 0
  #mean = 0
  #squares = 0

  /** Adds a value with weight 1, or takes it back with weight -1. */
  update(value: number, weight: 1 | -1): void {
    this.#count += weight
    if (this.#count === 0) {
      this.#mean = 0
      this.#squares = 0
      return
    }

    const offset = value - this.#mean
    this.#mean += (weight * offset) / this.#count
    this.#squares += weight * offset * (value - this.#mean)
  }

  estimate(): MeanEstimate | null {
    const n = this.#count
    const mean = this.#mean
    if (n === 0) return null
    if (n === 1) return { mean, sd: null, low: null, high: null, n }

    const sd = Math.sqrt(Math.max(0, this.#squares) / (n - 1))
    if (sd === 0) return { mean, sd, low: null, high: null, n }

    const margin = (tQuantile(0.975, n - 1) * sd) / Math.sqrt(n)
    return { mean, sd, low: mean - margin, high: mean + margin, n }
  }
}
