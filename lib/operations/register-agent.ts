import * as z from 'zod'
import { demand } from '@/lib/auth/permissions'
import { CATALOG, prepareAgent } from '@/lib/db/catalog'
import { validate, valueDocument } from '@/lib/files/document'
import { uploadSource } from '@/lib/files/file-source'
import { readAgent } from '@/lib/files/read-agent'
import { modelsOf, type ResolvedModel } from '@/lib/models/resolve-model'
import { type AgentDefinition, agentFileSchema } from '@/lib/suites/agent-schema'
import { PROVIDERS } from '@/lib/suites/providers'
import { pathField, uploadField } from './inputs'
import { type Context, defineOperation } from './operation'
import { serverFile } from './sources'

const input = z.union([
  pathField.extend({ bundled: z.boolean().default(false) }),
  z.object({ file: uploadField }),
  z.object({ definition: z.record(z.string(), z.unknown()) }),
])

async function readDefinition(
  context: Context,
  given: z.output<typeof input>,
): Promise<AgentDefinition> {
  if ('definition' in given)
    return validate(valueDocument('Agent', given.definition), agentFileSchema)
  return readAgent('path' in given ? serverFile(context, given.path) : uploadSource(given.file, []))
}

/** Any pairing but a provider's own could send one of the server's secrets to another host. */
function choosesKey({ apiKeyEnv, baseUrl }: ResolvedModel): boolean {
  return (
    apiKeyEnv !== undefined &&
    ![...PROVIDERS.values()].some(
      (known) => known.apiKeyEnv === apiKeyEnv && known.baseUrl === baseUrl,
    )
  )
}

/** Stores a version of an agent. Registering the same content again changes nothing. */
export const registerAgent = defineOperation({
  permission: 'register',
  input,

  async handler(context, given) {
    const definition = await readDefinition(context, given)

    if (modelsOf(definition).some(choosesKey))
      demand(context.actor, 'administer', 'name a key variable')

    const { row, save } = prepareAgent(definition, {
      createdBy: context.actor.name,
      bundled: 'bundled' in given && given.bundled,
    })
    await context.database.write(CATALOG, save)

    return { id: row.id, name: row.name, version: row.version }
  },
})
