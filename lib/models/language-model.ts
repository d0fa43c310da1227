import type { LanguageModelV3, SharedV3ProviderOptions } from '@ai-sdk/provider'
import type { HttpClient } from '@/lib/net/http-client'
import type { ModelApi } from '@/lib/suites/providers'
import type { ResolvedModel } from './resolve-model'

/** Carries the HTTP client's timing through the AI SDK, which hands back response headers. */
export const ELAPSED_HEADER = 'x-trialgate-elapsed-ms'

/** OpenAI would otherwise keep every response. */
export const PROVIDER_OPTIONS: Partial<Record<ModelApi, SharedV3ProviderOptions>> = {
  'openai-responses': { openai: { store: false } },
}

const KEY_HEADERS = ['authorization', 'x-api-key', 'x-goog-api-key']
const BODILESS_STATUSES = new Set([204, 205, 304])

type Connection = { baseURL: string; apiKey: string; fetch: typeof fetch }

function fetchThrough(http: HttpClient, sendKey: boolean): typeof fetch {
  return async (url, init) => {
    // The AI SDK always passes a URL string, plain lower-case headers and a JSON string.
    const { headers, body, signal } = init as RequestInit & {
      headers: Record<string, string>
      body: string
    }
    if (!sendKey) for (const name of KEY_HEADERS) delete headers[name]

    const response = await http.send({
      url: url as string,
      method: 'POST',
      headers,
      body,
      signal: signal ?? undefined,
    })

    const bytes = response.body as Uint8Array<ArrayBuffer>
    return new Response(BODILESS_STATUSES.has(response.status) ? null : bytes, {
      status: response.status,
      headers: { ...response.headers, [ELAPSED_HEADER]: String(response.elapsedMs) },
    })
  }
}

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
    const isOpenAi = /\.openai(?:\.azure)?\.com$/.test(new URL(connection.baseURL).hostname)

    return createOpenAICompatible({
      ...connection,
      // Under this name, Gemini's thought signatures are sent back as its chat endpoint requires.
      name: 'google',
      includeUsage: true,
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
    fetch: fetchThrough(http, key !== null),
  })
}
