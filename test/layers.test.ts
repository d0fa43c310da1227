import { spawnSync } from 'node:child_process'
import { copyFileSync, mkdirSync, readdirSync } from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { createSandbox } from './support/sandbox'

/** Lints one import in each folder, by the project's own rules, and names the folders that are refused. */
function foldersRefusing(source: string, folders: string[]) {
  const sandbox = createSandbox()
  onTestFinished(() => sandbox.cleanUp())
  copyFileSync('.oxlintrc.json', path.join(sandbox.folder, '.oxlintrc.json'))

  for (const folder of folders) {
    mkdirSync(path.join(sandbox.folder, folder), { recursive: true })
    sandbox.write(
      `${folder}/probe.ts`,
      `import { thing } from '${source}'\nexport const copy = [thing]\n`,
    )
  }

  const oxlint = path.resolve('node_modules/oxlint/bin/oxlint')
  const { stdout } = spawnSync(process.execPath, [oxlint, '--format', 'unix'], {
    cwd: sandbox.folder,
    encoding: 'utf8',
  })
  return folders.filter((folder) =>
    new RegExp(`^${folder}/probe.*no-restricted-imports`, 'm').test(stdout),
  )
}

const LIB = readdirSync('lib').map((name) => `lib/${name}`)

test('an import that points up the layers fails the linter', () => {
  expect(foldersRefusing('@/lib/db/runs', ['lib/engine', 'lib/scoring', 'lib/stats'])).toEqual([
    'lib/scoring',
    'lib/stats',
  ])
})

test.each(['next/headers', '@/app/layout', '../other/file'])(
  'no folder of lib may import %s',
  (source) => {
    expect(foldersRefusing(source, LIB)).toEqual(LIB)
  },
)

test('only lib/net may make HTTP requests', () => {
  expect(foldersRefusing('undici', LIB)).toEqual(LIB.filter((folder) => folder !== 'lib/net'))
})
