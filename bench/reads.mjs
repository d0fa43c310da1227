// Reading a large run back, through the command line and through the dashboard.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { measure, median, printTable } from './measure.mjs'
import { BIN } from './runs.mjs'

/** @typedef {{ home: string, runId: string, otherRunId: string }} Runs */

const REQUESTS = 9

/** @param {Runs} runs */
export function benchCommands({ home, runId, otherRunId }) {
  const bare = median(() => measure(['-e', ''])).seconds
  const commands = [
    ['--help'],
    ['runs'],
    ['show', runId],
    ['compare', runId, otherRunId],
    ['regressions'],
    ['rescore', runId],
    ['export', runId, '--format', 'jsonl'],
    ['export', runId, '--format', 'md'],
  ]

  const rows = commands.map((args) => {
    const { seconds } = median(() => measure([BIN, ...args], { TRIALGATE_HOME: home }))
    return [
      `\`${args.join(' ').replace(/run_\w+/g, 'RUN')}\``,
      `${seconds.toFixed(2)} s`,
      (seconds / bare).toFixed(0),
    ]
  })
  printTable(
    'Commands, on a run of 10,000 trials',
    ['Command', 'Time', 'Times a bare Node start'],
    rows,
  )
}

/** The median time of a call, in milliseconds. @param {() => Promise<void>} call */
export async function medianOf(call) {
  const times = []

  for (let request = 0; request < REQUESTS; request++) {
    const startedAt = performance.now()
    await call()
    times.push(performance.now() - startedAt)
  }

  return Number(times.toSorted((left, right) => left - right)[REQUESTS >> 1])
}

/** @param {string} url @param {string} cookie */
export function medianMs(url, cookie) {
  return medianOf(async () => {
    const response = await fetch(url, { headers: { cookie }, redirect: 'manual' })
    await response.arrayBuffer()
    if (!response.ok) throw new Error(`${url} answered ${response.status}.`)
  })
}

/**
 * Serves a data folder, and calls `work` as its signed-in first admin.
 *
 * @param {string} home
 * @param {(site: { url: string, cookie: string }) => Promise<void>} work
 */
export async function withDashboard(home, work) {
  const server = spawn(process.execPath, [BIN, 'serve', '--port', '0', '--json'], {
    env: { ...process.env, TRIALGATE_HOME: home, DATABASE_URL: '' },
    stdio: ['ignore', 'pipe', 'inherit'],
  })

  try {
    const { url, signInUrl } = JSON.parse(String(await once(server.stdout, 'data')))
    const cookie = String(
      (await fetch(signInUrl, { redirect: 'manual' })).headers.get('set-cookie')?.split(';')[0],
    )

    // The first requests load the server's code.
    await medianMs(`${url}/runs`, cookie)
    await medianMs(`${url}/api/health`, cookie)
    await work({ url, cookie })
  } finally {
    server.kill()
    await once(server, 'exit')
  }
}

/** @param {Runs} runs */
export function benchDashboard({ home, runId, otherRunId }) {
  const query = (/** @type {string} */ name, /** @type {object} */ input) =>
    `/api/query/${name}?input=${JSON.stringify(input)}`
  const requests = {
    Overview: '/',
    'Runs page': '/runs',
    'Run page': `/runs/${runId}`,
    'Last page of the grid': query('listRunCases', { runId, page: 200 }),
    'Filtering the grid': query('listRunCases', { runId, outcome: 'passed', page: 100 }),
    'Searching the grid': query('listRunCases', { runId, search: 'ord-77' }),
    'Comparing two runs': query('listComparedCases', { baseId: runId, candidateId: otherRunId }),
  }

  return withDashboard(home, async ({ url, cookie }) => {
    const health = await medianMs(`${url}/api/health`, cookie)
    const rows = []

    for (const [label, address] of Object.entries(requests)) {
      const milliseconds = await medianMs(url + address, cookie)
      rows.push([label, `${milliseconds.toFixed(0)} ms`, (milliseconds / health).toFixed(0)])
    }
    printTable('Dashboard, on the same run', ['Request', 'Time', 'Times the liveness check'], rows)
  })
}
