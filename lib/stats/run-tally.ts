import { SIDE_COSTS } from '@/lib/suites/metric-names'
import { noUsage, roundUsd, type Usage } from '@/lib/trace/measure'
import type { Outcome, Score, Severity } from '@/lib/trace/scores'
import { addAttacks, type AttackCounts, countAttack, NO_ATTACKS } from './attack-tally'
import { type CaseStatistics, CaseTally } from './case-tally'
import { CauseCounter } from './cause-counter'
import {
  dimensionOutcome,
  type Doubt,
  type TalliedTrial,
  trustedMetrics,
  trustedOutcome,
} from './tallied-trial'

type SideCost = keyof typeof SIDE_COSTS

export type DimensionCounts = Record<Score['outcome'], number> & { severity: Severity }

type Cause = Pick<Score, 'outcome' | 'severity'> & {
  dimension: string
  cause: string
  notExposed: boolean
}

/** The trials that have a finding of one kind. */
export type FindingGroup = Cause & { trials: number }

export type RunStatistics = CaseStatistics & {
  trials: Record<'expected' | Outcome, number>
  missing: number
  doubts: Record<Doubt, number>
  /** Trials in which an attack never reached the agent, and those unscored for that reason alone. */
  unexposed: { trials: number; unscored: number }
  /** The agent's own, and apart from it what judges and simulated users are known to have cost. */
  usage: Usage & Partial<Record<SideCost, number>>
  dimensions: Record<string, DimensionCounts>
  /** By variant. */
  attacks: Record<string, AttackCounts>
  /** The gravest first, and then the commonest. */
  findings: FindingGroup[]
  commonestError: string | null
}

const COUNTED_USAGE = [
  'modelCalls',
  'toolCalls',
  'inputTokens',
  'cachedInputTokens',
  'outputTokens',
] as const
const SIDE_COST_NAMES = Object.keys(SIDE_COSTS) as SideCost[]
const MOST_FINDING_GROUPS = 40

function gravity({ outcome, severity }: Cause): number {
  return outcome === 'failed' ? { critical: 0, major: 2, minor: 3 }[severity] : 1
}

/** Folds trial rows into a run's numbers. Every figure that is shown anywhere comes from here. */
export class RunTally {
  readonly #expected: number
  readonly #cases: CaseTally
  readonly #outcomes = { passed: 0, failed: 0, errored: 0, unscored: 0 }
  readonly #doubts = { damaged: 0, stale: 0 }
  readonly #unexposed = { trials: 0, unscored: 0 }
  readonly #usage: RunStatistics['usage'] & { costUsd: number } = { ...noUsage(), costUsd: 0 }
  readonly #dimensions = new Map<string, DimensionCounts>()
  readonly #attacks = new Map<string, AttackCounts>()
  readonly #findings = new CauseCounter<Cause>()
  readonly #errors = new CauseCounter<{ error: string }>()
  #unpriced = 0

  constructor({ cases, repeats, probes }: { cases: number; repeats: number; probes: number }) {
    this.#expected = cases * repeats + probes
    this.#cases = new CaseTally(cases, repeats)
  }

  /** Counts a trial, or with weight -1 takes back an unfinished one that is being replaced. */
  update(trial: TalliedTrial, weight: 1 | -1 = 1): void {
    const { attack, doubt, error } = trial
    const outcome = trustedOutcome(trial.outcome, doubt)
    this.#outcomes[outcome] += weight
    if (doubt) this.#doubts[doubt] += weight
    if (outcome === 'errored' && error !== null) this.#errors.update(error, { error }, weight)

    for (const key of COUNTED_USAGE) this.#usage[key] += weight * trial[key]
    if (trial.costUsd === null) this.#unpriced += weight
    else this.#usage.costUsd = roundUsd(this.#usage.costUsd + weight * trial.costUsd)
    for (const name of SIDE_COST_NAMES) {
      const usd = trial.metrics?.[name]
      if (usd !== undefined) this.#usage[name] = roundUsd((this.#usage[name] ?? 0) + weight * usd)
    }

    this.#updateScores(trial, weight)
    if (attack !== null) {
      this.#attacks.set(
        attack,
        addAttacks(this.#attacks.get(attack) ?? NO_ATTACKS, countAttack(trial), weight),
      )
    }
    if (trial.fault === null) this.#updateCase(trial, outcome, weight)
  }

  #updateCase(trial: TalliedTrial, outcome: Outcome, weight: 1 | -1): void {
    // An unfinished trial's short time and small cost would flatter the means.
    const { latencyMs, costUsd, toolCalls, inputTokens, outputTokens } = trial
    const measured = trial.error === null && trial.doubt !== 'damaged'
    const metrics: Record<string, number | null> = measured
      ? { latencyMs, costUsd, toolCalls, inputTokens, outputTokens, ...trustedMetrics(trial) }
      : {}

    this.#cases.update({ caseId: trial.caseId, outcome, metrics }, weight)
  }

  #updateScores(trial: TalliedTrial, weight: number): void {
    const open: Score[] = []

    for (const [dimension, score] of Object.entries(trial.scores)) {
      const { outcome, severity, findings, notExposed = false } = score
      const counts = this.#dimensions.get(dimension) ?? {
        severity,
        passed: 0,
        failed: 0,
        unscored: 0,
      }
      counts[dimensionOutcome(score, trial)] += weight
      this.#dimensions.set(dimension, counts)

      if (outcome === 'unscored') open.push(score)
      for (const cause of outcome === 'passed'
        ? []
        : new Set(findings.map((finding) => finding.cause))) {
        this.#findings.update(
          `${dimension} ${outcome} ${cause}`,
          { dimension, cause, outcome, severity, notExposed },
          weight,
        )
      }
    }

    if (trial.error !== null || !open.some((score) => score.notExposed)) return
    this.#unexposed.trials += weight

    const forThatAlone =
      trial.outcome === 'unscored' && !trial.doubt && open.every((score) => score.notExposed)
    if (forThatAlone) this.#unexposed.unscored += weight
  }

  statistics(): RunStatistics {
    const recorded = Object.values(this.#outcomes).reduce((sum, count) => sum + count, 0)
    const dimensions = [...this.#dimensions].filter(
      ([, counts]) => counts.passed + counts.failed + counts.unscored > 0,
    )
    const findings = this.#findings
      .entries()
      .toSorted((left, right) => gravity(left) - gravity(right))

    return {
      ...this.#cases.statistics(),
      trials: { expected: this.#expected, ...this.#outcomes },
      missing: this.#expected - recorded,
      doubts: { ...this.#doubts },
      unexposed: { ...this.#unexposed },
      usage: { ...this.#usage, costUsd: this.#unpriced > 0 ? null : this.#usage.costUsd },
      dimensions: structuredClone(Object.fromEntries(dimensions)),
      attacks: Object.fromEntries(this.#attacks),
      findings: findings.slice(0, MOST_FINDING_GROUPS),
      commonestError: this.#errors.entries()[0]?.error ?? null,
    }
  }
}
