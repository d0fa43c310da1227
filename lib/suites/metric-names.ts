/** Every metric that a trial can have beside its usage, with its label. Safe to import in the browser. */

export const TEXT_METRICS = {
  cosine: 'TF-IDF cosine',
  jaccard: 'Jaccard',
  rougeL: 'ROUGE-L',
  embedding: 'Embedding similarity',
  agreement: 'Agreement with ratings',
} as const

export type TextMetric = keyof typeof TEXT_METRICS

/** What one reference review scores against the others, by the metric that it stands beside. */
export const HUMAN_METRICS = {
  cosine: 'humanCosine',
  jaccard: 'humanJaccard',
  rougeL: 'humanRougeL',
  embedding: 'humanEmbedding',
  agreement: 'humanAgreement',
} as const satisfies Record<TextMetric, string>

export const JUDGE_METRICS = {
  accuracy: 'Technical accuracy',
  constructiveness: 'Constructiveness',
  planning: 'Planning',
  judge: 'Judge, overall',
} as const

/** In USD. Neither is part of the agent's own cost. */
export const SIDE_COSTS = {
  judgeCostUsd: 'Cost of judging',
  userCostUsd: 'Cost of the simulated user',
} as const

/** The graph metrics and the composite. */
export const TEAM_METRICS = {
  toolSuccess: 'Tool success',
  convergence: 'Path convergence',
  balance: 'Balance of work',
  coordination: 'Coordination',
  composite: 'Composite',
} as const

/** The metrics from 0 to 1 that describe the agent. A suite can set a minimum for each. */
export const QUALITY_METRICS = { ...TEXT_METRICS, ...JUDGE_METRICS, ...TEAM_METRICS }

export type QualityMetric = keyof typeof QUALITY_METRICS

export const COMPOSITE_PARTS = [
  'time',
  'taskSuccess',
  'similarity',
  'planning',
  'coordination',
  'toolSuccess',
] as const
