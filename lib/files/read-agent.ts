import { type AgentDefinition, agentFileSchema } from '@/lib/suites/agent-schema'
import { describeUnknownProvider, parseShorthand } from '@/lib/suites/model-schema'
import { PROVIDERS, type Providers } from '@/lib/suites/providers'
import { type Document, refuseProblems, validate } from './document'
import type { FileSource } from './file-source'
import { parseYaml } from './parse-yaml'

/**
 * An admin can change a provider, so its name is replaced by its settings. The agent's content hash
 * then covers what is really called.
 */
function expandProvider(document: Document, added: Providers): Document {
  const { value } = document
  if (typeof value !== 'object' || value === null || !('model' in value)) return document

  const named = parseShorthand(value.model)
  if (!named || PROVIDERS.has(named.provider)) return document

  const provider = added.get(named.provider)
  if (!provider) {
    const message = describeUnknownProvider(named.provider, [...PROVIDERS.keys(), ...added.keys()])
    refuseProblems(document, [{ path: ['model'], message }])
  }
  return { ...document, value: { ...value, model: { ...provider, id: named.id } } }
}

/** `added` are the providers that admins set up. */
export function parseAgent(document: Document, added: Providers): AgentDefinition {
  return validate(expandProvider(document, added), agentFileSchema)
}

export async function readAgent(
  source: FileSource,
  added: Providers = new Map(),
): Promise<AgentDefinition> {
  return parseAgent(parseYaml(await source.main()), added)
}
