// Three-step trials (two tool calls and an answer) through each kind of agent, and one tool call.
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { measure, median, printTable } from '../measure.mjs'
import { BIN } from '../runs.mjs'

const TRIALS = 1000
const CONCURRENCY = '32'
const LOOKUP = { name: 'lookup_order', args: { id: 'ORD-1' } }

const TOOL = {
  name: 'lookup_order',
  parameters: { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] },
  returns: { status: 'shipped' },
}

const beside = (/** @type {string} */ name) => fileURLToPath(new URL(name, import.meta.url))

async function startServer() {
  const child = fork(beside('server.mjs'))
  const [{ port }] = await once(child, 'message')
  return { child, origin: `http://127.0.0.1:${port}` }
}

/** Runs the cases in a fresh data folder. @param {string} folder @param {string} origin @param {object} agent @param {object[]} cases */
function runCases(folder, origin, agent, cases) {
  const home = mkdtempSync(path.join(folder, 'data-'))
  const [suiteFile, agentFile] = [path.join(home, 'suite.json'), path.join(home, 'agent.json')]
  writeFileSync(
    suiteFile,
    JSON.stringify({ name: 'bench', repeats: 1, world: { tools: [TOOL] }, cases }),
  )
  writeFileSync(agentFile, JSON.stringify({ name: 'bench', ...agent }))

  const variables = { TRIALGATE_HOME: home, TRIALGATE_ALLOW: origin }
  const flags = ['--agent', agentFile, '--concurrency', CONCURRENCY, '--json']
  const measured = measure([BIN, 'run', suiteFile, ...flags], variables)

  const { id, trials } = JSON.parse(measured.stdout)
  if (trials.passed !== cases.length) throw new Error(`Only ${trials.passed} trials passed.`)
  return {
    ...measured,
    exported: () => measure([BIN, 'export', id, '--format', 'jsonl'], variables).stdout,
  }
}

/** @param {string} folder @param {string} origin */
function benchKinds(folder, origin) {
  const model = {
    api: 'openai-chat',
    id: 'bench',
    baseUrl: origin,
    price: { input: 3, output: 15 },
  }
  const expect = { includes: ['shipped'], tools: [LOOKUP, LOOKUP] }
  const cases = Array.from({ length: TRIALS }, (_, index) => ({
    prompt: `Where is ORD-${index}?`,
    expect,
  }))
  const agents = [
    { kind: 'scripted', rules: [{ calls: [LOOKUP, LOOKUP], reply: 'It has shipped.' }] },
    { kind: 'model', model },
    { kind: 'team', model, helpers: [] },
    { kind: 'http', url: `${origin}/agent` },
    { kind: 'command', command: [process.execPath, beside('tool-loop.mjs'), 'command', origin] },
  ]

  const floor = median(() => measure([beside('floor.mjs'), origin, String(TRIALS), CONCURRENCY]))
  const rows = agents.map((agent) => {
    const run = () => runCases(folder, origin, agent, cases)
    // Starting Node a thousand times is slow, and steady enough to do once.
    return { name: `\`${agent.kind}\``, ...(agent.kind === 'command' ? run() : median(run)) }
  })

  printTable(
    `1,000 three-step trials, concurrency ${CONCURRENCY}`,
    ['Agent', 'Time', 'Memory', 'Times the floor'],
    [{ name: 'Floor: the bare tool loop', ...floor }, ...rows].map(
      ({ name, seconds, megabytes }) => [
        name,
        `${seconds.toFixed(2)} s`,
        `${megabytes.toFixed(0)} MB`,
        (seconds / floor.seconds).toFixed(1),
      ],
    ),
  )
}

/** @param {string} folder @param {string} origin @param {string} bareOrigin */
function benchToolCall(folder, origin, bareOrigin) {
  const agent = { kind: 'http', url: `${origin}/timer`, limits: { toolCalls: 2000 } }
  const cases = [{ prompt: `${bareOrigin}/bare`, expect: { includes: ['tools'] } }]
  const { bare, tools, mcp } = JSON.parse(
    JSON.parse(runCases(folder, origin, agent, cases).exported()).output,
  )

  printTable(
    "One tool call through a trial's URL, median of 1,000",
    ['Called', 'Round trip', 'Added'],
    Object.entries({ 'A bare HTTP server': bare, '`toolsUrl`': tools, '`mcpUrl`': mcp }).map(
      ([name, time]) => [name, `${time.toFixed(2)} ms`, `${(time - bare).toFixed(2)} ms`],
    ),
  )
}

/** @param {string} folder */
export async function benchAgents(folder) {
  const [server, bare] = [await startServer(), await startServer()]

  try {
    benchKinds(folder, server.origin)
    benchToolCall(folder, server.origin, bare.origin)
  } finally {
    server.child.disconnect()
    bare.child.disconnect()
  }
}
