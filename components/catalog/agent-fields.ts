import type { ModelAgentDefinition, TeamDefinition } from '@/lib/suites/agent-schema'
import { PROVIDERS, type Providers } from '@/lib/suites/providers'
import { BUILT_IN_ROLES, SCRIPTED_MODEL } from '@/lib/suites/team'

/** Between an agent's definition and the text in its form. Nothing is lost on the way round. */

export const CUSTOM_PROVIDER = 'custom'

export const BLANK_AGENT = {
  name: '',
  version: '1.0.0',
  description: '',
  instructions: '',
  domains: '',
  production: '',
  provider: 'openai',
  id: '',
  api: 'openai-chat',
  baseUrl: '',
  apiKeyEnv: '',
  maxOutputTokens: '',
  temperature: '',
  stream: '',
  input: '',
  output: '',
  cachedInput: '',
  cacheWrite: '',
  steps: '',
  tokens: '',
  seconds: '',
  /** A team's, as JSON. Empty for a single model. */
  helpers: '',
}

export const BLANK_TEAM = { ...BLANK_AGENT, helpers: JSON.stringify(BUILT_IN_ROLES) }

export type AgentFields = typeof BLANK_AGENT

function modelFields(model: ModelAgentDefinition['model'], providers: Providers): object {
  if (typeof model === 'string') {
    const [provider, id] = model.split(/\/(.*)/)
    return { provider, id }
  }

  const { price, ...settings } = model
  const [provider = CUSTOM_PROVIDER] =
    [...providers].find(
      ([, known]) =>
        known.api === model.api &&
        known.baseUrl === model.baseUrl &&
        known.apiKeyEnv === model.apiKeyEnv,
    ) ?? []
  return { provider, ...settings, ...price }
}

export function fieldsOf(
  { model, limits, domains = [], ...rest }: ModelAgentDefinition | TeamDefinition,
  providers: Providers = PROVIDERS,
): AgentFields {
  const values = Object.entries({
    ...rest,
    ...limits,
    ...modelFields(model, providers),
    domains: domains.join('\n'),
    helpers: rest.kind === 'team' && JSON.stringify(rest.helpers),
  })
  const texts = values.map(([name, value]) => [name, value === false ? '' : String(value ?? '')])
  return { ...BLANK_AGENT, version: '', ...Object.fromEntries(texts) }
}

/** The given entries, or undefined when none is. */
function present(entries: Record<string, unknown>): Record<string, unknown> | undefined {
  const given = Object.entries(entries).filter(([, value]) => value !== undefined)
  return given.length > 0 ? Object.fromEntries(given) : undefined
}

export function definitionFrom(
  read: (name: keyof AgentFields) => string,
  providers: Providers = PROVIDERS,
): Record<string, unknown> {
  const text = (name: keyof AgentFields): string | undefined => read(name).trim() || undefined
  const flag = (name: keyof AgentFields): true | undefined => (text(name) ? true : undefined)
  const numbers = (...names: (keyof AgentFields)[]): Record<string, unknown> | undefined =>
    present(Object.fromEntries(names.map((name) => [name, text(name) && Number(text(name))])))

  const provider = providers.get(read('provider'))
  const connection =
    provider ??
    present({ api: text('api'), baseUrl: text('baseUrl'), apiKeyEnv: text('apiKeyEnv') })
  const settings = present({
    ...numbers('maxOutputTokens', 'temperature'),
    stream: flag('stream'),
    price: numbers('input', 'output', 'cachedInput', 'cacheWrite'),
  })

  const helpers = text('helpers')
  const model =
    provider && !settings
      ? `${read('provider')}/${text('id')}`
      : { ...connection, id: text('id'), ...settings }

  return {
    kind: helpers ? 'team' : 'model',
    ...present({
      name: text('name'),
      version: text('version'),
      description: text('description'),
      instructions: read('instructions').replaceAll('\r\n', '\n') || undefined,
      domains: text('domains')?.split(/\s*\n\s*/),
      production: flag('production'),
      model: read('provider') === SCRIPTED_MODEL ? SCRIPTED_MODEL : model,
      helpers: helpers && JSON.parse(helpers),
      limits: numbers('steps', 'tokens', 'seconds'),
    }),
  }
}

/** Raises the last number in a version: 1.4.2 becomes 1.4.3. */
export function nextVersion(version: string): string {
  const raised = version.replace(/\d+(?=\D*$)/, (digits) => String(Number(digits) + 1))
  return raised === version ? `${version}.2` : raised
}
