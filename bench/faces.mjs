// Reading one run through each face.
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { measure, median, printTable } from './measure.mjs'
import { medianMs, medianOf, withDashboard } from './reads.mjs'
import { BIN } from './runs.mjs'

/** @param {Parameters<Client['connect']>[0]} transport */
async function timeMcp(transport) {
  const client = new Client({ name: 'bench', version: '1' })
  await client.connect(transport)

  const milliseconds = await medianOf(async () => {
    if ((await client.callTool({ name: 'list_runs', arguments: {} })).isError)
      throw new Error('list_runs failed.')
  })
  await client.close()
  return milliseconds
}

/** @param {{ home: string }} runs */
export function benchFaces({ home }) {
  const env = { TRIALGATE_HOME: home }
  measure([BIN, 'user', 'add', 'bench@example.com', '--role', 'researcher'], env)
  const { token } = JSON.parse(
    measure([BIN, 'token', 'create', 'bench@example.com', '--json'], env).stdout,
  )
  const headers = { authorization: `Bearer ${token}` }

  return withDashboard(home, async ({ url, cookie }) => {
    const health = await medianMs(`${url}/api/health`, cookie)
    const times = {
      Dashboard: await medianMs(`${url}/api/query/listRuns`, cookie),
      REST: await medianOf(async () => {
        const response = await fetch(`${url}/api/v1/list-runs`, { method: 'POST', headers })
        if (!(await response.json()).runs) throw new Error('list-runs failed.')
      }),
      'MCP over HTTP': await timeMcp(
        new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit: { headers } }),
      ),
      'MCP over standard input': await timeMcp(
        new StdioClientTransport({ command: process.execPath, args: [BIN, 'mcp'], env }),
      ),
      'A command': 1000 * median(() => measure([BIN, 'runs'], env)).seconds,
      'A command with `--server`':
        1000 *
        median(() => measure([BIN, 'runs', '--server', url], { TRIALGATE_TOKEN: token })).seconds,
    }

    const rows = Object.entries(times).map(([face, time]) => [
      face,
      `${time.toFixed(0)} ms`,
      (time / health).toFixed(1),
    ])
    printTable(
      'Listing the runs through each face',
      ['Face', 'Time', 'Times the liveness check'],
      rows,
    )
  })
}
