// Shared by the scripts that run before anything is installed, so it imports only from Node.
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'

export const ROOT = fileURLToPath(new URL('..', import.meta.url))

/** @param {string[]} parts */
export const fromRoot = (...parts) => path.join(ROOT, ...parts)

/**
 * Runs a program from the project's root, and ends this process if it fails. Its output goes to
 * standard error, which keeps standard output free for what `npm start` prints.
 *
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} [variables]
 */
export function run(program, args, variables = {}) {
  const { status } = spawnSync(program, args, {
    cwd: ROOT,
    env: { ...process.env, ...variables },
    stdio: ['ignore', 2, 2],
  })
  if (status !== 0) process.exit(status ?? 1)
}

/** @param {string} entry @returns {string[]} */
function filesUnder(entry) {
  if (!existsSync(entry) || /generated$|\.test\.ts$/.test(entry)) return []
  if (statSync(entry).isFile()) return [entry]
  return readdirSync(entry)
    .toSorted()
    .flatMap((name) => filesUnder(path.join(entry, name)))
}

/**
 * Calls `build` unless `stamp` shows that it last ran on these very inputs.
 *
 * @param {string} stamp
 * @param {string[]} inputs
 * @param {() => unknown} build
 */
export async function unlessFresh(stamp, inputs, build) {
  const hash = createHash('sha256')
  for (const file of inputs.flatMap((input) => filesUnder(fromRoot(input)))) {
    hash.update(path.relative(ROOT, file)).update(readFileSync(file))
  }

  const digest = hash.digest('hex')
  const stampFile = fromRoot(stamp)
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === digest) return

  await build()
  mkdirSync(path.dirname(stampFile), { recursive: true })
  writeFileSync(stampFile, digest)
}
