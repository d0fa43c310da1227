import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { type OutputOptions, present } from '@/lib/cli/output'
import { inPackage } from '@/lib/cli/package-root'
import { TrialgateError } from '@/lib/common/errors'
import { terminalSafe } from '@/lib/common/terminal'

const STARTERS = [
  { file: 'suite.yaml', schema: 'suite' },
  { file: 'agent.yaml', schema: 'agent' },
  { file: 'model-agent.yaml', schema: 'agent' },
]

export async function init(folder: string, options: OutputOptions): Promise<void> {
  const files = STARTERS.map(({ file }) => path.join(folder, file))
  const taken = files.find((file) => existsSync(file))
  if (taken !== undefined) {
    throw new TrialgateError(
      'conflict',
      `${taken} exists already. Name another folder: trialgate init evals`,
    )
  }

  mkdirSync(folder, { recursive: true })
  for (const { file, schema } of STARTERS) {
    const schemaUrl = pathToFileURL(inPackage('schemas', `${schema}.schema.json`)).href
    const content = readFileSync(inPackage('suites', 'starter', file), 'utf8')
    writeFileSync(
      path.join(folder, file),
      `# yaml-language-server: $schema=${schemaUrl}\n${content}`,
      { flag: 'wx' },
    )
  }

  const [suite, scripted, model] = files
  present(options, { files }, () =>
    terminalSafe(
      [
        `Wrote ${files.join(', ')}.`,
        '',
        'Try the scripted agent, which needs no key:',
        `  trialgate run ${suite} --agent ${scripted}`,
        '',
        `Then name your model in ${model}, and run:`,
        `  trialgate run ${suite} --agent ${model}`,
      ].join('\n'),
    ),
  )
}
