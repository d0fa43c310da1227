import { type AgentDefinition, agentFileSchema } from '@/lib/suites/agent-schema'
import { validate } from './document'
import type { FileSource } from './file-source'
import { parseYaml } from './parse-yaml'

export async function readAgent(source: FileSource): Promise<AgentDefinition> {
  return validate(parseYaml(await source.main()), agentFileSchema)
}
