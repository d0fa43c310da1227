import { TrialgateError } from '@/lib/common/errors'
import { readAdminSetting } from '@/lib/db/admin-settings'
import type { Client } from '@/lib/db/database'
import { loadAddedProviders } from '@/lib/db/providers'
import { type ResolvedModel, resolveModel } from '@/lib/models/resolve-model'
import type { JudgingHeader } from '@/lib/suites/judge-schema'
import { type ModelDefinition, parseShorthand } from '@/lib/suites/model-schema'

/** What a run of a suite calls besides its agent. Whatever the suite has no use for is left out. */
export type Assessors = {
  /** The judge, and then its fallback. */
  judges: ResolvedModel[]
  embedder: ResolvedModel | null
  searchUrl: string | null
}

export const NO_ASSESSORS: Assessors = { judges: [], embedder: null, searchUrl: null }

/** The first try, and one retry of a reply that cannot be used. */
export const JUDGE_ATTEMPTS = 2

/** In characters. Embedding models take about 8,000 tokens. */
export const LONGEST_EMBEDDED = 20_000

export function wantsGrades({ world, judge }: JudgingHeader): boolean {
  return judge?.grades ?? world === 'peer-review'
}

export function wantsJudge(header: JudgingHeader): boolean {
  return wantsGrades(header) || Boolean(header.assessed?.rubrics)
}

export function modelsOfAssessors({ judges, embedder }: Assessors): ResolvedModel[] {
  return embedder ? [...judges, embedder] : judges
}

/** Two gateways can serve one model, so only the last part of the id counts. */
export function isSelfJudging(
  judge: ResolvedModel,
  agentModels: readonly ResolvedModel[],
): boolean {
  const nameOf = ({ id }: ResolvedModel): string => id.replace(/^.*\//, '').toLowerCase()
  return agentModels.some((model) => nameOf(model) === nameOf(judge))
}

async function resolve(client: Client, model: ModelDefinition): Promise<ResolvedModel> {
  const named = parseShorthand(model)
  const added = named && (await loadAddedProviders(client)).get(named.provider)
  return resolveModel(added ? { ...added, id: named.id } : model)
}

async function findJudges(client: Client, { judge }: JudgingHeader): Promise<ResolvedModel[]> {
  // A suite that names its own judge is not sent to the admin's fallback unasked.
  const models = judge?.model
    ? [judge.model, judge.fallback]
    : [
        await readAdminSetting(client, 'judge.model'),
        judge?.fallback ?? (await readAdminSetting(client, 'judge.fallback')),
      ]

  return Promise.all(models.flatMap((model) => (model ? resolve(client, model) : [])))
}

async function findEmbedder(client: Client, header: JudgingHeader): Promise<ResolvedModel | null> {
  const named =
    header.metrics?.embeddingModel ?? (await readAdminSetting(client, 'embedding.model'))
  if (!named) return null

  const model = await resolve(client, named)
  if (model.api === 'anthropic') {
    const message = "Anthropic's API has no embeddings. Name another embedding model."
    throw new TrialgateError('invalid_input', message)
  }
  return { ...model, maxOutputTokens: 0, stream: false }
}

/** The suite's own choices, or else the admin's. */
export async function findAssessors(client: Client, header: JudgingHeader): Promise<Assessors> {
  return {
    judges: wantsJudge(header) ? await findJudges(client, header) : [],
    embedder: header.assessed?.references ? await findEmbedder(client, header) : null,
    searchUrl: header.world === 'peer-review' ? await readAdminSetting(client, 'search.url') : null,
  }
}
