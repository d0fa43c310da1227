import type { LanguageModelV3, SharedV3ProviderOptions } from '@ai-sdk/provider'
import type { HttpClient } from '@/lib/net/http-client'
import type { ModelApi } from '@/lib/suites/providers'
import type { ResolvedModel } from './resolve-model'
import { sdkFetch } from './sdk-fetch'

/** OpenAI would otherwise keep every response. */
export const PROVIDER_OPTIONS: Partial<Record<ModelApi, SharedV3ProviderOptions>> = {
  'openai-responses': { openai: { store: false } },
}

type Connection = { baseURL: string; apiKey: string; fetch: typeof fetch }

/** OpenAI's own servers refuse `max_tokens` for reasoning models; others know no other name. */
function withOpenAiTokenLimit({
  max_tokens,
  ...body
}: Record<string, unknown>): Record<string, unknown> {
  return { ...body, max_completion_tokens: max_tokens }
}

/** Each provider is imported on first use, which keeps the others out of start-up. */
const FACTORIES: Record<
  ModelApi,
  (id: string, connection: Connection) => Promise<LanguageModelV3>
> = {
  'openai-chat': async (id, connection) => {
    const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible')
    const { hostname } = new URL(connection.baseURL)
    const isOpenAi = /\.openai(?:\.azure)?\.com$/.test(hostname)

    return createOpenAICompatible({
      ...connection,
      // Under this name, Gemini's thought signatures are sent back as its chat endpoint requires.
      name: 'google',
      includeUsage: true,
      // DeepSeek takes a request for JSON, but no schema.
      supportsStructuredOutputs: !hostname.endsWith('.deepseek.com'),
      transformRequestBody: isOpenAi ? withOpenAiTokenLimit : undefined,
    }).chatModel(id)
  },
  'openai-responses': async (id, connection) =>
    (await import('@ai-sdk/openai')).createOpenAI(connection).responses(id),
  anthropic: async (id, connection) =>
    (await import('@ai-sdk/anthropic')).createAnthropic(connection).messages(id),
  google: async (id, connection) =>
    (await import('@ai-sdk/google')).createGoogleGenerativeAI(connection).chat(id),
}

export function createLanguageModel(
  model: ResolvedModel,
  key: string | null,
  http: HttpClient,
): Promise<LanguageModelV3> {
  // Given no key, a provider would read its default variable and send that key to this base URL.
  // So it gets a placeholder, which the fetch removes.
  return FACTORIES[model.api](model.id, {
    baseURL: model.baseUrl,
    apiKey: key ?? 'none',
    fetch: sdkFetch(http, key !== null),
  })
}
