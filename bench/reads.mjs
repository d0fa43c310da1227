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

/** @param {string} url @param {string} cookie */
async function medianMs(url, cookie) {
  const times = []

  for (let request = 0; request < REQUESTS; request++) {
    const startedAt = performance.now()
    const response = await fetch(url, { headers: { cookie }, redirect: 'manual' })
    await response.arrayBuffer()
    if (!response.ok) throw new Error(`${url} answered ${response.status}.`)
    times.push(performance.now() - startedAt)
  }

  return Number(times.toSorted((left, right) => left - right)[REQUESTS >> 1])
}

/** @param {Runs} runs */
export async function benchDashboard({ home, runId, otherRunId }) {
  const server = spawn(process.execPath, [BIN, 'serve', '--port', '0', '--json'], {
    env: { ...process.env, TRIALGATE_HOME: home, DATABASE_URL: '' },
    stdio: ['ignore', 'pipe', 'inherit'],
  })

  try {
    const { url, signInUrl } = JSON.parse(String(await once(server.stdout, 'data')))
    const cookie = String(
      (await fetch(signInUrl, { redirect: 'manual' })).headers.get('set-cookie')?.split(';')[0],
    )
    const grid = (/** @type {object} */ filter) =>
      `/api/query/listRunCases?input=${JSON.stringify({ runId, ...filter })}`
    const requests = {
      Overview: '/',
      'Runs page': '/runs',
      'Run page': `/runs/${runId}`,
      'Last page of the grid': grid({ page: 200 }),
      'Filtering the grid': grid({ outcome: 'passed', page: 100 }),
      'Searching the grid': grid({ search: 'ord-77' }),
      'Comparing two runs': `/api/query/listComparedCases?input=${JSON.stringify({ baseId: runId, candidateId: otherRunId })}`,
    }

    // The first requests load the server's code.
    await medianMs(`${url}/runs`, cookie)
    await medianMs(`${url}/api/health`, cookie)
    const health = await medianMs(`${url}/api/health`, cookie)
    const rows = []
    for (const [label, address] of Object.entries(requests)) {
      const milliseconds = await medianMs(url + address, cookie)
      rows.push([label, `${milliseconds.toFixed(0)} ms`, (milliseconds / health).toFixed(0)])
    }
    printTable('Dashboard, on the same run', ['Request', 'Time', 'Times the liveness check'], rows)
  } finally {
    server.kill()
    await once(server, 'exit')
  }
}
