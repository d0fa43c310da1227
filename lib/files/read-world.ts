import path from 'node:path'
import * as z from 'zod'
import { messageOf, TrialgateError } from '@/lib/common/errors'
import type { WorldDefinition } from '@/lib/suites/define-world'
import { booleanField, strictFields, toolNameField } from '@/lib/suites/fields'
import type { DeclaredTool, WorldCode } from '@/lib/suites/suite-schema'
import { isRecord } from '@/lib/trace/tool-arguments'
import { invalidFile, validate, valueDocument } from './document'
import { evaluateWorld, type ReadModule } from './evaluate-world'
import type { FileSource } from './file-source'

export type LoadedWorld = WorldDefinition<unknown, Record<string, z.ZodType>>

const functionField = z.custom((value) => typeof value === 'function', 'Expected a function.')

const toolSchema = strictFields({
  description: z.string(),
  parameters: z.instanceof(z.ZodObject, { error: 'Expected a z.object({ … }).' }),
  privileged: booleanField.optional(),
  writes: booleanField.optional(),
  outgoing: booleanField.optional(),
  run: functionField.optional(),
}).refine(({ run, privileged }) => run !== undefined || privileged === true, {
  path: ['run'],
  error: 'It is missing. Only a privileged tool, which never runs, can do without.',
})

const definitionSchema = strictFields({
  state: functionField,
  briefing: functionField.optional(),
  tools: z.record(toolNameField, toolSchema, {
    error: ({ code }) =>
      code === 'invalid_key' ? 'A tool name is up to 64 letters, digits, "_" and "-".' : undefined,
  }),
  scorers: z
    .record(
      z.string().refine((name) => /^[a-z]\w{0,39}$/.test(name) && !(name in {})),
      functionField,
      {
        error: ({ code }) =>
          code === 'invalid_key' ? 'Name a scorer with a word such as stockKept.' : undefined,
      },
    )
    .optional(),
})

async function load(label: string, entry: string, read: ReadModule): Promise<LoadedWorld> {
  const exported = await evaluateWorld(entry, read).catch((error: unknown) => {
    throw error instanceof TrialgateError ? error : invalidFile(label, undefined, messageOf(error))
  })
  if (!isRecord(exported)) {
    throw invalidFile(label, undefined, 'End it with: export default defineWorld({ … }).')
  }

  return validate(valueDocument(label, exported), definitionSchema) as LoadedWorld
}

function declare(label: string, { tools }: LoadedWorld): DeclaredTool[] {
  return Object.entries(tools).map(([name, { run: _run, parameters, ...flags }]) => {
    try {
      const { $schema: _dialect, ...schema } = z.toJSONSchema(parameters, { io: 'input' })
      return { name, ...flags, parameters: schema }
    } catch (error) {
      throw invalidFile(label, undefined, `The parameters of ${name}: ${messageOf(error)}.`)
    }
  })
}

/** Runs a world file once, to learn its tools and every file that it imports. */
export async function readWorld(
  source: FileSource,
  reference: string,
): Promise<{ tools: DeclaredTool[]; code: WorldCode }> {
  const entry = path.basename(reference)
  const files: Record<string, string> = {}

  const world = await load(reference, entry, async (file) => {
    try {
      const { text } = await source.beside(path.join(path.dirname(reference), file))
      // A checkout's line endings are no part of the code.
      return (files[file] = text.replaceAll('\r\n', '\n'))
    } catch (error) {
      if (file !== entry && error instanceof TrialgateError && error.code === 'not_found')
        return null
      throw error
    }
  })

  // A copy, since code that is still running could import more.
  const code = { entry, files: { ...files }, scorers: Object.keys(world.scorers ?? {}) }
  return { tools: declare(reference, world), code }
}

/** Runs the code that a suite holds. It reads nothing from disk. */
export function loadWorld({ entry, files }: WorldCode): Promise<LoadedWorld> {
  return load(entry, entry, async (file) => files[file] ?? null)
}
