import type { EmbeddingModelV3, LanguageModelV3 } from '@ai-sdk/provider'
import type { HttpClient } from '@/lib/net/http-client'
import type { ResolvedModel } from './resolve-model'
import { sdkFetch } from './sdk-fetch'

async function connect(
  { api, id, baseUrl }: ResolvedModel,
  key: string | null,
  http: HttpClient,
): Promise<EmbeddingModelV3> {
  const connection = {
    baseURL: baseUrl,
    apiKey: key ?? 'none',
    fetch: sdkFetch(http, key !== null),
  }

  if (api === 'google') {
    return (await import('@ai-sdk/google')).createGoogleGenerativeAI(connection).embeddingModel(id)
  }
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible')
  return createOpenAICompatible({ ...connection, name: 'openai' }).embeddingModel(id)
}

/**
 * An embedding model in the shape of a language model, so that `ModelClient` reserves, paces,
 * retries and records its calls like any other. It embeds each text part of the user's message, and
 * replies with the vectors as JSON.
 */
export async function createEmbeddingModel(
  model: ResolvedModel,
  key: string | null,
  http: HttpClient,
): Promise<LanguageModelV3> {
  const embedder = await connect(model, key, http)

  return {
    specificationVersion: 'v3',
    provider: embedder.provider,
    modelId: embedder.modelId,
    supportedUrls: {},
    doStream: () => Promise.reject(new Error('An embedding model does not stream.')),

    async doGenerate({ prompt, abortSignal }) {
      const values = prompt
        .flatMap((message) => (message.role === 'user' ? message.content : []))
        .flatMap((part) => (part.type === 'text' ? part.text : []))
      const { embeddings, usage, response } = await embedder.doEmbed({ values, abortSignal })
      const total = usage?.tokens

      return {
        content: [{ type: 'text', text: JSON.stringify(embeddings) }],
        finishReason: { unified: 'stop', raw: undefined },
        usage: {
          inputTokens: { total, noCache: total, cacheRead: 0, cacheWrite: 0 },
          outputTokens: { total: 0, text: 0, reasoning: 0 },
        },
        response: { headers: response?.headers },
        warnings: [],
      }
    },
  }
}
