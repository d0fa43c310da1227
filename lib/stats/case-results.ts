import {
  dimensionOutcome,
  type TalliedTrial,
  trustedMetrics,
  trustedOutcome,
} from './tallied-trial'

/** A run's results with the case as the unit. Every list is by the case's position in its suite. */
export type CaseResults = {
  repeats: number
  /** Repeats with any result. */
  recorded: number[]
  passed: number[]
  failed: number[]
  /** Means over the repeats that finished, or null. */
  costUsd: (number | null)[]
  latencyMs: (number | null)[]
  /** The share of a case's scored trials that passed on each dimension, or null. */
  dimensions: Record<string, (number | null)[]>
  /** Each metric's mean over the repeats that have it, or null. Absent when no trial has any. */
  metrics?: Record<string, (number | null)[]>
}

/** The share of a case's repeats that passed, or null unless every one passed or failed. */
export function passShare(
  { passed, failed, repeats }: Pick<CaseResults, 'passed' | 'failed' | 'repeats'>,
  position: number,
): number | null {
  const passes = passed[position] ?? 0
  return passes + (failed[position] ?? 0) === repeats ? passes / repeats : null
}

export function failingCases({ failed }: CaseResults): number[] {
  return failed.flatMap((count, position) => (count > 0 ? [position] : []))
}

class Means {
  readonly #sums: Float64Array
  readonly #counts: Uint32Array

  constructor(cases: number) {
    this.#sums = new Float64Array(cases)
    this.#counts = new Uint32Array(cases)
  }

  add(position: number, value: number | null): void {
    if (value === null) return
    this.#sums[position] = (this.#sums[position] ?? 0) + value
    this.#counts[position] = (this.#counts[position] ?? 0) + 1
  }

  values(): (number | null)[] {
    return Array.from(this.#counts, (count, position) =>
      count > 0 ? (this.#sums[position] ?? 0) / count : null,
    )
  }
}

function valuesOf(named: Map<string, Means>): Record<string, (number | null)[]> {
  return Object.fromEntries([...named].map(([name, means]) => [name, means.values()]))
}

export class CaseResultsBuilder {
  readonly #outcomes: Record<'recorded' | 'passed' | 'failed', Uint16Array>
  readonly #cost: Means
  readonly #latency: Means
  readonly #dimensions = new Map<string, Means>()
  readonly #metrics = new Map<string, Means>()

  constructor(
    private readonly cases: number,
    private readonly repeats: number,
  ) {
    this.#outcomes = {
      recorded: new Uint16Array(cases),
      passed: new Uint16Array(cases),
      failed: new Uint16Array(cases),
    }
    this.#cost = new Means(cases)
    this.#latency = new Means(cases)
  }

  add(trial: TalliedTrial, position: number): void {
    for (const [dimension, score] of Object.entries(trial.scores)) {
      const outcome = dimensionOutcome(score, trial)
      // Of a fault probe only recovery counts, so that the other dimensions mean the same in every case.
      if (outcome === 'unscored' || (trial.fault !== null && dimension !== 'recovery')) continue

      const shares = this.#dimensions.get(dimension) ?? new Means(this.cases)
      shares.add(position, Number(outcome === 'passed'))
      this.#dimensions.set(dimension, shares)
    }
    if (trial.fault !== null) return

    const outcome = trustedOutcome(trial.outcome, trial.doubt)
    this.#count('recorded', position)
    if (outcome === 'passed' || outcome === 'failed') this.#count(outcome, position)
    if (trial.error === null && trial.doubt !== 'damaged') {
      this.#cost.add(position, trial.costUsd)
      this.#latency.add(position, trial.latencyMs)
    }

    for (const [name, value] of Object.entries(trustedMetrics(trial))) {
      const means = this.#metrics.get(name) ?? new Means(this.cases)
      means.add(position, value)
      this.#metrics.set(name, means)
    }
  }

  #count(kind: 'recorded' | 'passed' | 'failed', position: number): void {
    this.#outcomes[kind][position] = (this.#outcomes[kind][position] ?? 0) + 1
  }

  results(): CaseResults {
    return {
      repeats: this.repeats,
      recorded: [...this.#outcomes.recorded],
      passed: [...this.#outcomes.passed],
      failed: [...this.#outcomes.failed],
      costUsd: this.#cost.values(),
      latencyMs: this.#latency.values(),
      dimensions: valuesOf(this.#dimensions),
      ...(this.#metrics.size > 0 && { metrics: valuesOf(this.#metrics) }),
    }
  }
}
