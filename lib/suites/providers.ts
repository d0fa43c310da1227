export const MODEL_APIS = ['openai-chat', 'openai-responses', 'anthropic', 'google'] as const

export type ModelApi = (typeof MODEL_APIS)[number]
export type Provider = { api: ModelApi; baseUrl: string; apiKeyEnv?: string }
export type Providers = ReadonlyMap<string, Provider>

const openai: Provider = {
  api: 'openai-responses',
  baseUrl: 'https://api.openai.com/v1',
  apiKeyEnv: 'OPENAI_API_KEY',
}

const anthropic: Provider = {
  api: 'anthropic',
  baseUrl: 'https://api.anthropic.com/v1',
  apiKeyEnv: 'ANTHROPIC_API_KEY',
}

const google: Provider = {
  api: 'google',
  baseUrl: 'https://generativelanguage.googleapis.com/v1beta',
  apiKeyEnv: 'GOOGLE_GENERATIVE_AI_API_KEY',
}

function compatible(baseUrl: string, apiKeyEnv: string): Provider {
  return { api: 'openai-chat', baseUrl, apiKeyEnv }
}

/** The providers that are built in. Their origins make the default allowlist. */
export const PROVIDERS: Providers = new Map([
  ['openai', openai],
  ['anthropic', anthropic],
  ['google', google],
  ['deepseek', compatible('https://api.deepseek.com', 'DEEPSEEK_API_KEY')],
  ['groq', compatible('https://api.groq.com/openai/v1', 'GROQ_API_KEY')],
  ['mistral', compatible('https://api.mistral.ai/v1', 'MISTRAL_API_KEY')],
  ['openrouter', compatible('https://openrouter.ai/api/v1', 'OPENROUTER_API_KEY')],
  ['together', compatible('https://api.together.xyz/v1', 'TOGETHER_API_KEY')],
  ['xai', compatible('https://api.x.ai/v1', 'XAI_API_KEY')],
])

/** Who serves each API when an agent gives no base URL. */
export const HOME_PROVIDERS: Record<ModelApi, Provider> = {
  'openai-chat': openai,
  'openai-responses': openai,
  anthropic,
  google,
}
