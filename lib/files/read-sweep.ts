import path from 'node:path'
import { type SweepFile, sweepFileSchema } from '@/lib/suites/sweep-schema'
import { validate } from './document'
import { diskSource } from './file-source'
import { parseYaml } from './parse-yaml'

/** Reads a sweep file. The paths in it start from its own folder. */
export async function readSweep(file: string): Promise<SweepFile> {
  const sweep = validate(parseYaml(await diskSource(file).main()), sweepFileSchema)
  const beside = (reference: string): string => path.resolve(path.dirname(file), reference)
  const locate = (reference: string): string =>
    /[/\\]|\.(?:ya?ml|jsonl?|[ct]sv)$/i.test(reference) ? beside(reference) : reference

  return {
    ...sweep,
    suite: locate(sweep.suite),
    agent: locate(sweep.agent),
    baselines: sweep.baselines?.map(locate),
    outputDir: sweep.outputDir && beside(sweep.outputDir),
  }
}
