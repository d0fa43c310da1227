import * as z from 'zod'
import { prepareAgent } from '@/lib/db/catalog'
import { loadAddedProviders } from '@/lib/db/providers'
import { valueDocument } from '@/lib/files/document'
import { uploadSource } from '@/lib/files/file-source'
import { parseAgent, readAgent } from '@/lib/files/read-agent'
import type { AgentDefinition } from '@/lib/suites/agent-schema'
import type { Providers } from '@/lib/suites/providers'
import { demandTrustForAgent } from './demand-trust'
import { pathField, uploadField } from './inputs'
import { type Context, defineOperation } from './operation'
import { audited, register, serverFile } from './sources'

const input = z.union([
  pathField.extend({ bundled: z.boolean().default(false) }),
  z.object({ file: uploadField }),
  z.object({ definition: z.record(z.string(), z.unknown()) }),
])

async function readDefinition(
  context: Context,
  given: z.output<typeof input>,
  added: Providers,
): Promise<AgentDefinition> {
  if ('definition' in given) return parseAgent(valueDocument('Agent', given.definition), added)

  const source = 'path' in given ? serverFile(context, given.path) : uploadSource(given.file, [])
  return readAgent(source, added)
}

/** Stores a version of an agent. Registering the same content again changes nothing. */
export const registerAgent = defineOperation({
  permission: 'register',
  input,

  async handler(context, given) {
    const added = await loadAddedProviders(context.database.read)
    const definition = await readDefinition(context, given, added)
    demandTrustForAgent(context.actor, definition, added)

    const prepared = prepareAgent(definition, {
      createdBy: context.actor.name,
      bundled: 'bundled' in given && given.bundled,
    })
    return register(context, audited('agent', prepared))
  },
})
