import { spawnSync } from 'node:child_process'

const PEAK_MEMORY = new URL('peak-memory.mjs', import.meta.url).href
const ROUNDS = 3

/** @typedef {{ seconds: number, megabytes: number, stdout: string }} Measurement */

/**
 * Runs one Node process from start to exit.
 *
 * @param {string[]} args
 * @param {Record<string, string>} [variables]
 * @returns {Measurement}
 */
export function measure(args, variables = {}) {
  const startedAt = performance.now()
  const { status, stdout, stderr, output } = spawnSync(
    process.execPath,
    ['--import', PEAK_MEMORY, ...args],
    {
      env: /** @type {NodeJS.ProcessEnv} */ ({ ...variables }),
      stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
      encoding: 'utf8',
      maxBuffer: 2 ** 30,
    },
  )
  if (status !== 0)
    throw new Error(`${args.join(' ')} exited with ${status}:\n${stderr}${stdout.slice(0, 2000)}`)

  return {
    seconds: (performance.now() - startedAt) / 1000,
    megabytes: Number(output[3]) / 1024,
    stdout,
  }
}

/** @template {{ seconds: number }} Result @param {() => Result} once @returns {Result} */
export function median(once) {
  const results = Array.from({ length: ROUNDS }, once).toSorted(
    (left, right) => left.seconds - right.seconds,
  )
  return /** @type {Result} */ (results[ROUNDS >> 1])
}

/** @param {string} title @param {string[]} head @param {string[][]} rows */
export function printTable(title, head, rows) {
  const lines = [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`)
  console.log(`\n## ${title}\n\n${lines.join('\n')}`)
}
