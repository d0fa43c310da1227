const MOST_TRACKED = 1000

/** Counts trials by cause. Error texts can all differ, so only so many are tracked. */
export class CauseCounter<Details extends object> {
  readonly #entries = new Map<string, Details & { trials: number }>()

  update(key: string, details: Details, weight: number): void {
    const known = this.#entries.get(key)

    if (known) known.trials += weight
    else if (weight > 0 && this.#entries.size < MOST_TRACKED)
      this.#entries.set(key, { ...details, trials: weight })

    if (known?.trials === 0) this.#entries.delete(key)
  }

  /** The commonest first. */
  entries(): (Details & { trials: number })[] {
    return [...this.#entries]
      .toSorted(
        ([leftKey, left], [rightKey, right]) =>
          right.trials - left.trials || (leftKey < rightKey ? -1 : 1),
      )
      .map(([, entry]) => ({ ...entry }))
  }
}
