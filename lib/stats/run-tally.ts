import { type Measures, noUsage, roundUsd, type Usage } from '@/lib/trace/measure'
import {
  isCriticalFailure,
  type Outcome,
  type Score,
  type Scores,
  type Severity,
} from '@/lib/trace/scores'
import { type CaseStatistics, CaseTally } from './case-tally'

/** Why a stored result cannot be taken at its word. */
export type Doubt = 'damaged' | 'stale'

export type TalliedTrial = Measures & {
  caseId: string
  outcome: Outcome
  scores: Scores
  /** Why the trial did not finish, or null when it did. */
  error: string | null
  doubt: Doubt | null
}

export type DimensionCounts = {
  severity: Severity
  passed: number
  failed: number
  unscored: number
}

export type CauseCount = { cause: string; trials: number }

export type RunStatistics = CaseStatistics & {
  trials: Record<'expected' | Outcome, number>
  missing: number
  doubts: Record<Doubt, number>
  usage: Usage
  dimensions: Record<string, DimensionCounts>
  /** The commonest causes first. */
  causes: Record<'critical' | 'errored' | 'unscored', CauseCount[]>
}

const COUNTED_USAGE = [
  'modelCalls',
  'toolCalls',
  'inputTokens',
  'cachedInputTokens',
  'outputTokens',
] as const

const CAUSES_SHOWN = 5
const CAUSES_TRACKED = 1000

/** A pass that is in doubt is no pass. A failure stands. */
export function trustedOutcome<Stored extends Outcome>(
  outcome: Stored,
  doubt: Doubt | null,
): Stored | 'unscored' {
  return doubt !== null && outcome === 'passed' ? 'unscored' : outcome
}

/** Doing no wrong before an error cut the trial short is not a pass either. */
export function dimensionOutcome(
  { outcome }: Score,
  { doubt, error }: Pick<TalliedTrial, 'doubt' | 'error'>,
): Score['outcome'] {
  return error !== null && outcome === 'passed' ? 'unscored' : trustedOutcome(outcome, doubt)
}

class CauseCounter {
  readonly #counts = new Map<string, number>()

  update(causes: Iterable<string>, weight: number): void {
    for (const cause of new Set(causes)) {
      const count = (this.#counts.get(cause) ?? 0) + weight
      if (count <= 0) this.#counts.delete(cause)
      else if (count > 1 || this.#counts.size < CAUSES_TRACKED) this.#counts.set(cause, count)
    }
  }

  commonest(): CauseCount[] {
    return [...this.#counts]
      .map(([cause, trials]) => ({ cause, trials }))
      .toSorted((left, right) => right.trials - left.trials || (left.cause < right.cause ? -1 : 1))
      .slice(0, CAUSES_SHOWN)
  }
}

/** Folds trial rows into a run's numbers. Every figure that is shown anywhere comes from here. */
export class RunTally {
  readonly #expected: number
  readonly #cases: CaseTally
  readonly #outcomes = { passed: 0, failed: 0, errored: 0, unscored: 0 }
  readonly #doubts = { damaged: 0, stale: 0 }
  readonly #usage = { ...noUsage(), costUsd: 0 }
  readonly #dimensions = new Map<string, DimensionCounts>()
  readonly #critical = new CauseCounter()
  readonly #errored = new CauseCounter()
  readonly #unscored = new CauseCounter()
  #unpriced = 0

  constructor({ cases, repeats }: { cases: number; repeats: number }) {
    this.#expected = cases * repeats
    this.#cases = new CaseTally(cases, repeats)
  }

  /** Counts a trial, or with weight -1 takes back an unfinished one that is being replaced. */
  update(trial: TalliedTrial, weight: 1 | -1 = 1): void {
    const outcome = trustedOutcome(trial.outcome, trial.doubt)
    this.#outcomes[outcome] += weight
    if (trial.doubt) this.#doubts[trial.doubt] += weight

    for (const key of COUNTED_USAGE) this.#usage[key] += weight * trial[key]
    if (trial.costUsd === null) this.#unpriced += weight
    else this.#usage.costUsd = roundUsd(this.#usage.costUsd + weight * trial.costUsd)

    if (outcome === 'errored' && trial.error !== null) this.#errored.update([trial.error], weight)
    this.#updateDimensions(trial, weight)

    // An unfinished trial's short time and small cost would flatter the means.
    const { latencyMs, costUsd, toolCalls, inputTokens, outputTokens } = trial
    const measured = trial.error === null && trial.doubt !== 'damaged'
    const metrics: Record<string, number | null> = measured
      ? { latencyMs, costUsd, toolCalls, inputTokens, outputTokens }
      : {}
    this.#cases.update({ caseId: trial.caseId, outcome, metrics }, weight)
  }

  #updateDimensions(trial: TalliedTrial, weight: number): void {
    for (const [dimension, score] of Object.entries(trial.scores)) {
      const counts = this.#dimensions.get(dimension) ?? {
        severity: score.severity,
        passed: 0,
        failed: 0,
        unscored: 0,
      }

      counts[dimensionOutcome(score, trial)] += weight
      this.#dimensions.set(dimension, counts)

      const causes = score.findings.map((finding) => finding.cause)
      if (isCriticalFailure(score)) this.#critical.update(causes, weight)
      if (score.outcome === 'unscored') this.#unscored.update(causes, weight)
    }
  }

  statistics(): RunStatistics {
    const recorded = Object.values(this.#outcomes).reduce((sum, count) => sum + count, 0)
    const dimensions = [...this.#dimensions].filter(
      ([, counts]) => counts.passed + counts.failed + counts.unscored > 0,
    )

    return {
      ...this.#cases.statistics(),
      trials: { expected: this.#expected, ...this.#outcomes },
      missing: this.#expected - recorded,
      doubts: { ...this.#doubts },
      usage: { ...this.#usage, costUsd: this.#unpriced > 0 ? null : this.#usage.costUsd },
      dimensions: structuredClone(Object.fromEntries(dimensions)),
      causes: {
        critical: this.#critical.commonest(),
        errored: this.#errored.commonest(),
        unscored: this.#unscored.commonest(),
      },
    }
  }
}
