import { TrialgateError } from '@/lib/common/errors'
import type { AgentDefinition } from '@/lib/suites/agent-schema'
import type { ModelDefinition, ModelSettings } from '@/lib/suites/model-schema'
import { HOME_PROVIDERS, PROVIDERS } from '@/lib/suites/providers'
import { DEFAULT_MAX_OUTPUT_TOKENS } from '@/lib/suites/defaults'
import { helpersOf, SCRIPTED_MODEL } from '@/lib/suites/team'

export type ResolvedModel = ModelSettings & { baseUrl: string; maxOutputTokens: number }

function expandShorthand(shorthand: string): ModelSettings {
  const [name = '', id = ''] = shorthand.split(/\/(.*)/)
  const provider = PROVIDERS.get(name)
  if (!provider) throw new TrialgateError('invalid_input', `Unknown provider "${name}".`)

  return { ...provider, id }
}

/** Fills in a model's defaults. A base URL of the agent's own never gets a key by default. */
export function resolveModel(definition: ModelDefinition): ResolvedModel {
  const settings = typeof definition === 'string' ? expandShorthand(definition) : definition
  const home = HOME_PROVIDERS[settings.api]

  return {
    ...settings,
    baseUrl: (settings.baseUrl ?? home.baseUrl).replace(/\/+$/, ''),
    apiKeyEnv: settings.apiKeyEnv ?? (settings.baseUrl === undefined ? home.apiKeyEnv : undefined),
    maxOutputTokens: settings.maxOutputTokens ?? DEFAULT_MAX_OUTPUT_TOKENS,
  }
}

/** Every model that an agent may call. */
export function modelsOf(agent: AgentDefinition): ResolvedModel[] {
  if (!('model' in agent)) return []

  const helpers = agent.kind === 'team' ? helpersOf(agent) : []
  return [agent.model, ...helpers.map(({ model }) => model)].flatMap((model) =>
    model === undefined || model === SCRIPTED_MODEL ? [] : resolveModel(model),
  )
}

/** The model's key, or null when it takes none. */
export function readKey({ apiKeyEnv, id }: ResolvedModel): string | null {
  if (apiKeyEnv === undefined) return null

  const key = process.env[apiKeyEnv]?.trim()
  if (!key) {
    throw new TrialgateError(
      'invalid_input',
      `The model ${id} needs a key, and ${apiKeyEnv} is not set. ` +
        'Set it in the environment that Trialgate starts in.',
    )
  }
  if (/[^\x20-\x7e]/.test(key)) {
    throw new TrialgateError(
      'invalid_input',
      `${apiKeyEnv} holds a line break or another character that no key has. Set it again.`,
    )
  }

  return key
}
