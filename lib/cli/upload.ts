import path from 'node:path'
import { formatReference } from '@/lib/common/format'
import { diskSource, type FileSource, type TextFile } from '@/lib/files/file-source'
import { parseYaml } from '@/lib/files/parse-yaml'
import type { Context } from '@/lib/operations/operation'
import { registerAgent } from '@/lib/operations/register-agent'
import { registerSuite } from '@/lib/operations/register-suite'
import { WORLD_FILE } from '@/lib/suites/suite-schema'
import { isRecord } from '@/lib/trace/tool-arguments'
import type { Kind } from './bundled'

const asUpload = ({ name, text }: TextFile): TextFile => ({ name: path.basename(name), text })

/** A world file and what it imports, which only running it can tell. */
async function worldFilesOf(source: FileSource, world: unknown): Promise<TextFile[]> {
  if (typeof world !== 'string' || !WORLD_FILE.test(world)) return []

  const { code } = await (await import('@/lib/files/read-world')).readWorld(source, world)
  return Object.entries(code.files).map(([name, text]) => asUpload({ name, text }))
}

/** Registers a local file on a server, with the files that it names, and gives its reference. */
export async function upload(context: Context, kind: Kind, file: string): Promise<string> {
  const source = diskSource(file)
  const main = await source.main()
  if (kind === 'agent')
    return formatReference(await registerAgent(context, { file: asUpload(main) }))

  const { value } = parseYaml(main)
  const casesFile =
    isRecord(value) && typeof value.cases === 'string'
      ? asUpload(await source.beside(value.cases))
      : undefined
  const worldFiles = await worldFilesOf(source, isRecord(value) && value.world)
  return formatReference(
    await registerSuite(context, { file: asUpload(main), casesFile, worldFiles }),
  )
}
