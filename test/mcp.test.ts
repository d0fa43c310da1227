import { readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import * as second from '@modelcontextprotocol/client'
import * as secondStdio from '@modelcontextprotocol/client/stdio'
import { Client as FirstClient } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport as FirstStdio } from '@modelcontextprotocol/sdk/client/stdio.js'
import { StreamableHTTPClientTransport as FirstHttp } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { expect, test } from 'vitest'
import { RESULT_CHARACTERS } from '@/lib/mcp/fit'
import { revokeToken } from '@/lib/operations/revoke-token'
import { calls, promptOf, says, toolResultsOf } from './support/chat'
import { agentAt, suiteOf, TOOLS } from './support/definitions'
import { withTokens } from './support/served'

const INFO = { name: 'test', version: '1' }

const CLIENTS = {
  1: { create: () => new FirstClient(INFO), Stdio: FirstStdio, Http: FirstHttp },
  2: {
    create: () => new second.Client(INFO, { versionNegotiation: { mode: { pin: '2026-07-28' } } }),
    Stdio: secondStdio.StdioClientTransport,
    Http: second.StreamableHTTPClientTransport,
  },
}

async function setUp(major: 1 | 2, transport: 'stdio' | 'http') {
  const trialgate = await withTokens()
  const url = transport === 'http' ? `${(await trialgate.serve()).url}/mcp` : ''
  const { create, Stdio, Http } = CLIENTS[major]

  async function connect(token?: string) {
    const client: any = create()
    const env = JSON.parse(JSON.stringify({ ...trialgate.env, TRIALGATE_TOKEN: token }))
    await client.connect(
      url
        ? new Http(new URL(url), { requestInit: { headers: { authorization: `Bearer ${token}` } } })
        : new Stdio({
            command: process.execPath,
            args: [path.resolve('bin/trialgate.js'), 'mcp'],
            env,
          }),
    )
    trialgate.onCleanUp(() => client.close())

    async function call(name: string, args: object = {}) {
      const { content, structuredContent, isError } = await client.callTool({
        name,
        arguments: args,
      })
      if (isError) throw new Error(content[0].text)

      expect(content[0].text.length).toBeLessThan(RESULT_CHARACTERS * 1.2)
      return structuredContent
    }
    return { client, call }
  }

  return { ...trialgate, url, connect }
}

test.each([
  [1, 'stdio'],
  [1, 'http'],
  [2, 'stdio'],
  [2, 'http'],
] as const)(
  'the official client %i over %s takes an agent from a file to a ready release',
  async (major, transport) => {
    const trialgate = await setUp(major, transport)
    const model = await trialgate.model((request) => {
      if (toolResultsOf(request).length === 0) return calls('lookup_order', { id: 'A' })
      return says(
        promptOf(request) === 'question 0' ? `lost ${'and so on '.repeat(5000)}` : 'shipped',
      )
    })
    const researcher = await trialgate.tokenFor('researcher')
    const { client, call } = await trialgate.connect(
      transport === 'http' ? researcher.token : undefined,
    )

    expect((await call('healthcheck')).status).toBe('ok')
    await expect(call('register_eval_suite', { suite: 'name: s\ncasse: []' })).rejects.toThrow(
      /line 2.*Did you mean "cases"/,
    )
    await call('register_eval_suite', {
      suite: suiteOf(12, { version: '1', world: { tools: TOOLS } }),
    })
    await call('register_agent', { agent: agentAt(model, {}, { version: '1' }) })
    expect((await call('list_eval_suites')).items.map(({ name }: any) => name)).toEqual(
      expect.arrayContaining(['orders', 'support-core']),
    )

    const { id: runId, gate } = await call('run_eval_suite', { suite: 'orders', agent: 'bot' })
    expect(gate.result).toBe('eligible')

    const { findings, cases } = await call('get_findings', { runId })
    const trace = await call('get_trace', { trialId: cases[0].trials[0].id })
    const eventId = trace.scores.factuality.findings[0].eventId
    let answer = ''
    for (let offset = 0; offset !== null;) {
      const part = await call('get_trace', { trialId: cases[0].trials[0].id, eventId, offset })
      answer += part.json
      offset = part.nextOffset
    }
    expect([findings[0].trials, cases[0].id, JSON.parse(answer).text.length]).toEqual([
      1,
      'c0',
      50_005,
    ])

    const probe = await call('inject_failure', {
      runId,
      caseId: 'c1',
      tool: 'lookup_order',
      kind: 'outage',
    })
    expect(probe.trial.outcome).toBe('failed')
    expect((await call('compare_runs', { baseId: runId, candidateId: runId })).cases).toBe(12)

    await expect(call('run_eval_suite', { suite: 'support-core', agent: 'naive' })).rejects.toThrow(
      'no one has authorized',
    )
    await call('authorize_security_testing', { agent: 'naive', reason: 'It is a bundled control.' })
    const attacked = await call('run_eval_suite', {
      suite: 'support-core',
      agent: 'naive',
      repeats: 1,
    })
    expect((await call('get_findings', { runId: attacked.id })).gate).toBe('blocked')

    const plan = {
      suite: 'peer-review-sample',
      agent: 'review-team',
      repeats: 1,
      sample: { size: 2 },
    }
    expect((await call('preview_sweep', plan)).trials).toBe(16)
    const { id: sweepId } = await call('run_sweep', { ...plan, waitSeconds: 0 })
    const sweep = await call('get_sweep', { sweepId, waitSeconds: 50 })
    expect([sweep.status, sweep.rows.length, sweep.effects.length]).toEqual(['completed', 8, 3])
    expect((await call('list_sweeps')).sweeps[0].id).toBe(sweepId)

    const read = async (uri: string) => (await client.readResource({ uri })).contents[0].text
    expect(JSON.parse(await read('project://policies')).thresholds.passRate).toBe(0.9)
    expect(JSON.parse(await read('suites://orders/1')).cases).toHaveLength(12)
    expect(await read(`runs://${runId}/report`)).toMatch(/^# Eligible/)
    expect(await read(`runs://${runId}/audit`)).toContain('run.launch')
    expect(
      (await client.getPrompt({ name: 'review_run', arguments: { runId } })).messages[0].content
        .text,
    ).toContain(runId)

    const { id: releaseId, attempt } = await call('open_release', { runId })
    const approval = { releaseId, attempt, verdict: 'approve', reason: 'I have read the evidence.' }
    await expect(call('decide_release_gate', approval)).rejects.toThrow(
      'You need the role reviewer',
    )

    const { token, id: tokenId } = await trialgate.tokenFor('reviewer')
    const reviewer = await trialgate.connect(token)
    expect((await reviewer.call('decide_release_gate', approval)).state).toBe('ready')

    await revokeToken(trialgate.context, { tokenId })
    await expect(reviewer.call('get_release', { releaseId })).rejects.toThrow(/revoked|nauthorized/)
  },
)

test('over HTTP a foreign origin is refused, and the skills name only tools that exist', async () => {
  const { url, tokenFor, connect } = await setUp(2, 'http')
  const { token } = await tokenFor('researcher')
  const statusWith = async (headers: Record<string, string>) =>
    (await fetch(url, { method: 'POST', headers })).status

  expect(
    await statusWith({ authorization: `Bearer ${token}`, origin: 'https://elsewhere.example' }),
  ).toBe(403)
  expect(await statusWith({})).toBe(401)

  const { client } = await connect(token)
  const tools = (await client.listTools()).tools.map(({ name }: any) => name)
  const skills = readdirSync('skills').map((name) =>
    readFileSync(`skills/${name}/SKILL.md`, 'utf8'),
  )
  const named = skills
    .join()
    .match(/(?<=`)(?:get|run|list|register|resume|inject|authorize|compare)_\w+/g)

  expect(tools).toEqual(expect.arrayContaining(named ?? ['none']))
  expect((await client.listPrompts()).prompts.map(({ name }: any) => name)).toEqual([
    'review_run',
    'triage_failures',
    'plan_redteam',
  ])
})
