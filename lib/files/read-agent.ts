import { type AgentDefinition, agentFileSchema } from '@/lib/suites/agent-schema'
import type { Providers } from '@/lib/suites/providers'
import { type Document, validate } from './document'
import { expandProviders } from './expand-providers'
import { type FileSource, placeProgram } from './file-source'
import { parseYaml } from './parse-yaml'

/** `added` are the providers that admins set up. */
export function parseAgent(document: Document, added: Providers): AgentDefinition {
  return validate(expandProviders(document, 'model', added), agentFileSchema)
}

export async function readAgent(
  source: FileSource,
  added: Providers = new Map(),
): Promise<AgentDefinition> {
  const agent = parseAgent(parseYaml(await source.main()), added)
  return agent.kind === 'command' ? placeProgram(agent, source) : agent
}
