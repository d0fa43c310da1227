import path from 'node:path'
import { formatReference } from '@/lib/common/format'
import { diskSource, type TextFile } from '@/lib/files/file-source'
import { parseYaml } from '@/lib/files/parse-yaml'
import type { Context } from '@/lib/operations/operation'
import { registerAgent } from '@/lib/operations/register-agent'
import { registerSuite } from '@/lib/operations/register-suite'
import { isRecord } from '@/lib/trace/tool-arguments'
import type { Kind } from './bundled'

const asUpload = ({ name, text }: TextFile): TextFile => ({ name: path.basename(name), text })

/** Registers a local file on a server, with the file of cases that it names, and gives its reference. */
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
  return formatReference(await registerSuite(context, { file: asUpload(main), casesFile }))
}
