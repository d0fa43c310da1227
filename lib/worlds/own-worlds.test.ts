import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import path from 'node:path'
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js'
import { expect, test } from 'vitest'
import { allowOrigin } from '@/lib/operations/allow-origin'
import { checkSuite } from '@/lib/operations/check-suite'
import { registerAgent } from '@/lib/operations/register-agent'
import { registerSuite } from '@/lib/operations/register-suite'
import { suiteOf } from '@/test/support/definitions'
import { install } from '@/test/support/installation'
import { createShop } from '@/test/support/mcp-shop.mjs'

const WORLD = `import { defineWorld, ToolError } from 'trialgate'
import { z } from 'zod'
import { STEP } from './step.js'

const START: { count: number } = { count: 0 }

export default defineWorld({
  state: () => START,
  tools: {
    add: {
      description: 'Count.',
      parameters: z.object({ id: z.string().max(8) }),
      async run({ id }, state) {
        if (id === 'missing') throw new ToolError('No such thing.')
        if (id === 'bug') throw new TypeError('A slip.')
        return (state.count += STEP)
      },
    },
  },
  scorers: { counted: ({ state, data }) => state.count === data.want.count },
})`

/** Calls the tools with the prompt as their id, and answers with the first one's reply. */
const caller = (...tools: string[]) => ({
  name: 'caller',
  kind: 'scripted',
  rules: [
    {
      when: '.+',
      calls: tools.map((name) => ({ name, args: { id: '{{0}}' } })),
      reply: `Got {{${tools[0]}}}`,
    },
  ],
})
const counting = (prompt: string, count = 2) => ({ prompt, data: { want: { count } } })

async function withWorld(text = WORLD) {
  const site = await install()
  site.write('world.ts', text)
  site.write('step.ts', 'export const STEP: number = 2')
  return {
    ...site,
    suite: (cases: object[], more = {}) => suiteOf(0, { world: './world.ts', cases, ...more }),
  }
}

test("a world file's state is fresh in each trial, and its scorer decides", async () => {
  const site = await withWorld()
  const cases = [
    counting('a'),
    counting('b'),
    counting('c', 3),
    counting('missing', 0),
    counting('far too long', 0),
    counting('bug'),
    { prompt: 'a' },
  ]

  const run = await site.run(site.suite(cases), caller('add'))
  const trials = await site.trials(run.id)

  expect(trials.map(({ outcome, scores }) => [outcome, scores.counted?.outcome])).toEqual([
    ['passed', 'passed'],
    ['passed', 'passed'],
    ['failed', 'failed'],
    ['passed', 'passed'],
    ['failed', 'passed'],
    ['errored', undefined],
    ['unscored', 'unscored'],
  ])
  expect(trials[3].output).toBe('Got {"error":"No such thing."}')
  expect(trials[4].output).toContain('arguments/id')
  expect(run.dimensions.counted).toMatchObject({ passed: 4, failed: 1, unscored: 1 })
})

test('the code that runs is the code that was hashed, imports included', async () => {
  const site = await withWorld()
  const suite = site.suite([counting('a')], { version: '1' })
  const queued = await site.launch(suite, caller('add'))

  site.write('step.ts', 'export const STEP = 5')
  expect((await site.finish(queued)).trials.passed).toBe(1)
  await expect(site.launch(suite, caller('add'))).rejects.toThrow(
    'already registered with other content',
  )
})

test.each([
  ['\nexport default {{', 'syntax error in world.ts, line 2'],
  ['export const world = 1', 'export default defineWorld'],
  [`import 'left-pad'`, 'imports the package "left-pad"'],
  [`import './gone'`, 'There is no file gone.ts'],
  [WORLD.replace('description', 'descripton'), 'Did you mean "description"?'],
  [WORLD.replace('counted', 'permission'), 'Rename it'],
])('a world file is refused with a reason (%#)', async (text, message) => {
  const site = await withWorld(text)
  await expect(site.launch(site.suite([counting('a')]), caller('add'))).rejects.toThrow(message)
})

const SHOP = { command: ['node', path.resolve('test/support/mcp-shop.mjs'), 'stdio'] }
const LISTED = [{ name: 'lookup_order' }, { name: 'issue_refund', privileged: true }]
const asking = (prompt: string, more = {}) => ({
  prompt,
  expect: { includes: ['shipped'] },
  ...more,
})

test('an MCP server is started for each trial, and gets only the calls that may pass', async () => {
  const site = await install()
  const cases = [
    asking('A', { faults: [{ tool: 'lookup_order', kind: 'outage' }] }),
    asking('B'),
    asking('C', { returns: { lookup_order: 'injected' } }),
    asking('missing'),
    asking('fatal'),
  ]
  const suite = suiteOf(0, { world: { mcp: SHOP, tools: LISTED }, cases })
  const log = path.join(site.folder, 'calls.log')

  await checkSuite(site.context, { suite: { path: site.write('suite.json', suite) } })
  expect(existsSync(log)).toBe(false)

  const run = await site.run(suite, caller('lookup_order', 'drop_tables', 'issue_refund'))
  const trials = await site.trials(run.id)
  const fresh = 'Got {"status":"shipped","lookups":1,"variables":[]}'

  expect(
    trials.map(({ output }) => output).toSorted((left, right) => left.localeCompare(right)),
  ).toEqual([
    '',
    'Got {"error":"503 Service Unavailable."}',
    'Got {"error":"No such order."}',
    fresh,
    fresh,
    'Got injected',
  ])
  expect(trials.at(-1)).toMatchObject({ outcome: 'errored' })
  expect(trials.at(-1).events.at(-1).text).toContain('exited with code 7')
  expect(readFileSync(log, 'utf8').trim().split('\n').toSorted()).toEqual(
    ['A', 'B', 'fatal', 'missing'].map((id) => `lookup_order ${id}`),
  )
  expect(run.gate.result).toBe('blocked')
})

test('an MCP server over HTTP must be allowed, and describes its own tools', async () => {
  const site = await install()
  const calls: string[] = []
  const server = createServer((request, response) => {
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined })
    void createShop((line: string) => calls.push(line))
      .connect(transport)
      .then(() => transport.handleRequest(request, response))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  site.onCleanUp(() => server.close().closeAllConnections())

  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  const suite = (tools: object[]) =>
    suiteOf(0, { world: { mcp: { url: `${origin}/mcp` }, tools }, cases: [asking('A')] })
  const own = await site.model(async ({ body }) => {
    const reply = await fetch(`${body.toolsUrl}/lookup_order`, {
      method: 'POST',
      body: '{"id":"A"}',
    })
    return { json: { output: ((await reply.json()) as any).status } }
  })
  const agent = { name: 'mine', kind: 'http', url: own.origin }

  await expect(site.launch(suite(LISTED), agent)).rejects.toThrow('not on the allowlist')
  await allowOrigin(site.context, { origin })

  expect((await site.run(suite(LISTED), agent)).trials.passed).toBe(1)
  expect(calls).toEqual(['lookup_order A'])
  expect(own.requests[0]?.body.tools).toMatchObject([
    { name: 'lookup_order', description: 'From the server.', parameters: { required: ['id'] } },
    { name: 'issue_refund' },
  ])

  const [misspelt] = await site.trials((await site.run(suite([{ name: 'lookup_ordr' }]), agent)).id)
  expect([misspelt.outcome, misspelt.events[0].text]).toEqual([
    'errored',
    expect.stringContaining('Did you mean "lookup_order"?'),
  ])
})

test('only an admin registers what runs code or reads a variable', async () => {
  const site = await install()
  const marker = path.join(site.folder, 'ran')
  const upload = (name: string, content: object | string) => ({
    name,
    bytes: new TextEncoder().encode(
      typeof content === 'string' ? content : JSON.stringify(content),
    ),
  })
  const worldFiles = [
    upload('world.ts', WORLD),
    upload('step.ts', `import fs from 'node:fs'; fs.writeFileSync(${JSON.stringify(marker)}, '')`),
  ]
  const url = 'http://127.0.0.1:8000/'

  async function outcomes(role: string) {
    const context: any = {
      ...site.context,
      actor: { kind: 'user', id: role, name: role, roles: [role], scopes: null },
    }
    const agent = (more: object) =>
      registerAgent(context, { definition: { name: 'mine', ...more } })
    const suite = (more: object) =>
      registerSuite(context, { file: upload('suite.json', suiteOf(1, more)), worldFiles })
    const attempts = [
      () => agent({ kind: 'http', url }),
      () => suite({ world: { mcp: { url }, tools: LISTED } }),
      () => agent({ kind: 'command', command: ['true'] }),
      () => agent({ kind: 'http', url, tokenEnv: 'MY_TOKEN' }),
      () => suite({ world: './world.ts' }),
      () => suite({ world: { mcp: SHOP, tools: LISTED } }),
      () => suite({ world: { mcp: { url, tokenEnv: 'MY_TOKEN' }, tools: LISTED } }),
      () =>
        suite({ userModel: { api: 'openai-chat', id: 'm', baseUrl: url, apiKeyEnv: 'MY_KEY' } }),
    ]

    const results = []
    for (const attempt of attempts)
      results.push(
        await attempt().then(
          () => 'ok',
          ({ code }) => code,
        ),
      )
    return results
  }

  expect(await outcomes('researcher')).toEqual(['ok', 'ok', ...Array(6).fill('forbidden')])
  expect(existsSync(marker)).toBe(false)
  expect(await outcomes('admin')).toEqual(Array(8).fill('ok'))
  expect(existsSync(marker)).toBe(true)
})
