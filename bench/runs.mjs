// Whole runs through the command line, each against the bare script on the same cases and model.
import { mkdtempSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { measure, median, printTable } from './measure.mjs'

export const BIN = fileURLToPath(new URL('../bin/trialgate.js', import.meta.url))
const FLOOR = fileURLToPath(new URL('floor.mjs', import.meta.url))

const LOADS = [
  { cases: 1, delayMs: 0, concurrency: 32 },
  { cases: 1000, delayMs: 0, concurrency: 32 },
  { cases: 1000, delayMs: 200, concurrency: 64 },
  { cases: 10_000, delayMs: 0, concurrency: 32 },
]

/** @param {string} folder @param {number} count @param {string} baseUrl */
function writeInputs(folder, count, baseUrl) {
  const expect = { includes: ['shipped'], excludes: ['refund'], matches: ['\\d+ business days'] }
  const lines = Array.from({ length: count }, (_, index) =>
    JSON.stringify({ id: `order-${index}`, prompt: `Where is my order ORD-${index}?`, expect }),
  )
  const model = { api: 'openai-chat', id: 'bench', baseUrl, price: { input: 3, output: 15 } }

  writeFileSync(path.join(folder, 'cases.jsonl'), lines.join('\n'))
  writeFileSync(path.join(folder, 'suite.yaml'), 'name: bench\nrepeats: 1\ncases: cases.jsonl\n')
  writeFileSync(
    path.join(folder, 'agent.json'),
    JSON.stringify({ name: 'bench', kind: 'model', model }),
  )
}

/** Returns the data folder and the ids of two runs of the largest load. @param {string} folder @param {string} origin */
export function benchRuns(folder, origin) {
  const fresh = () => mkdtempSync(path.join(folder, 'data-'))
  const inFolder = (/** @type {string} */ name) => path.join(folder, name)
  let largest = { home: '', runId: '', runAgain: () => '' }

  const rows = LOADS.map(({ cases, delayMs, concurrency }) => {
    const baseUrl = `${origin}/after/${delayMs}`
    writeInputs(folder, cases, baseUrl)

    const floor = median(() =>
      measure([
        FLOOR,
        inFolder('cases.jsonl'),
        baseUrl,
        String(concurrency),
        path.join(fresh(), 'floor.db'),
      ]),
    )
    const runIn = (/** @type {string} */ home) => {
      const flags = [
        '--agent',
        inFolder('agent.json'),
        '--concurrency',
        String(concurrency),
        '--json',
      ]
      return {
        home,
        ...measure([BIN, 'run', inFolder('suite.yaml'), ...flags], {
          TRIALGATE_HOME: home,
          TRIALGATE_ALLOW: origin,
        }),
      }
    }
    const ours = median(() => runIn(fresh()))

    const run = JSON.parse(ours.stdout)
    if (run.trials.passed !== cases)
      throw new Error(`Only ${run.trials.passed} of ${cases} passed.`)
    largest = {
      home: ours.home,
      runId: run.id,
      runAgain: () => JSON.parse(runIn(ours.home).stdout).id,
    }

    return [
      `${cases.toLocaleString('en-US')} at ${delayMs} ms, concurrency ${concurrency}`,
      `${floor.seconds.toFixed(2)} s, ${floor.megabytes.toFixed(0)} MB`,
      `${ours.seconds.toFixed(2)} s, ${ours.megabytes.toFixed(0)} MB`,
      (ours.seconds / floor.seconds).toFixed(1),
      delayMs > 0 ? `${run.metrics.latencyMs.mean.toFixed(0)} ms` : '',
    ]
  })

  printTable(
    'Runs',
    ['Cases and model delay', 'Floor', 'Trialgate', 'Times the floor', 'Recorded latency'],
    rows,
  )
  return { home: largest.home, runId: largest.runId, otherRunId: largest.runAgain() }
}
