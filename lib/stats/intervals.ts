/** An estimate with its 95% interval. */
export type Interval = { value: number; low: number; high: number }

export const Z_95 = 1.959963984540054

/** Wilson's score interval, which keeps its width at 0% and 100%. Null when nothing was counted. */
export function wilson(successes: number, total: number): Interval | null {
  if (total === 0) return null

  const value = successes / total
  const pull = Z_95 ** 2 / total
  const centre = (value + pull / 2) / (1 + pull)
  const margin = (Z_95 * Math.sqrt((value * (1 - value) + pull / 4) / total)) / (1 + pull)

  return {
    value,
    low: successes === 0 ? 0 : centre - margin,
    high: successes === total ? 1 : centre + margin,
  }
}
