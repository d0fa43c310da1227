import { expect, test, vi } from 'vitest'
import { fails, says } from '@/test/support/chat'
import { agentAt, suiteOf } from '@/test/support/definitions'
import { install } from '@/test/support/installation'
import { addPerson } from '@/test/support/people'
import { getAgent } from './get-agent'
import { registerAgent } from './register-agent'
import { removeProvider } from './remove-provider'
import { saveProvider } from './save-provider'
import { testProvider } from './test-provider'

const KEY = 'plain-lab-value'
const agent = { name: 'bot', version: '1', kind: 'model', model: 'lab/vendor/small' }

async function setUp() {
  const trialgate = await install()
  const server = await trialgate.model(() => says('shipped'))
  const provider = {
    name: 'lab',
    api: 'openai-chat',
    baseUrl: `${server.origin}/v1/`,
    apiKeyEnv: 'LAB_ACCESS',
  } as const
  vi.stubEnv('LAB_ACCESS', KEY)
  await saveProvider(trialgate.context, provider)

  return {
    ...trialgate,
    server,
    provider,
    researcher: await addPerson(trialgate.context, 'researcher', ['researcher']),
  }
}

test("an agent that names an admin's provider is run with that provider's key", async () => {
  const { run, server } = await setUp()

  expect((await run(suiteOf(1), agent)).trials.passed).toBe(1)
  expect(server.requests).toMatchObject([
    {
      url: '/v1/chat/completions',
      headers: { authorization: `Bearer ${KEY}` },
      body: { model: 'vendor/small' },
    },
  ])
})

test('a registered version keeps what it called, whatever becomes of the provider', async () => {
  const { context, researcher, provider, server } = await setUp()
  const { id: agentId } = await registerAgent(researcher, { definition: agent })
  const moved = { ...provider, baseUrl: `${server.origin}/v2` }

  await expect(saveProvider(context, moved)).rejects.toThrow('already a provider')
  await saveProvider(context, { ...moved, replace: true })
  await expect(registerAgent(researcher, { definition: agent })).rejects.toThrow('other content')

  await removeProvider(context, { name: 'lab' })
  expect((await getAgent(context, { agentId })).definition).toMatchObject({
    model: { baseUrl: `${server.origin}/v1`, apiKeyEnv: 'LAB_ACCESS', id: 'vendor/small' },
  })
  await expect(registerAgent(researcher, { definition: agent })).rejects.toThrow(
    'Unknown provider "lab"',
  )
})

test("a researcher may use a provider's key at its base URL only", async () => {
  const { researcher, server } = await setUp()
  const register = (model: object) =>
    registerAgent(researcher, {
      definition: agentAt(server, { apiKeyEnv: 'LAB_ACCESS', ...model }),
    })

  await register({ temperature: 0 })
  await expect(register({ baseUrl: `${server.origin}/other` })).rejects.toThrow(
    'name a key variable',
  )
  await expect(
    registerAgent(researcher, { definition: { ...agent, model: 'labb/x' } }),
  ).rejects.toThrow('Did you mean "lab"?')
})

test('a provider cannot take a built-in name or hold a key', async () => {
  const { context, provider } = await setUp()

  await expect(saveProvider(context, { ...provider, name: 'openai' })).rejects.toThrow('built in')
  await expect(
    saveProvider(context, { ...provider, name: 'b', apiKeyEnv: 'sk-abcdefghijklmnopqrstuvwx' }),
  ).rejects.toThrow('never the key itself')
  await expect(
    saveProvider(context, { ...provider, name: 'b', baseUrl: 'https://a:b@models.test' }),
  ).rejects.toThrow('cannot hold a user name')
})

test('the test makes one real call, and names the cause of a failure without the key', async () => {
  const { context, server } = await setUp()
  const attempt = () => testProvider(context, { name: 'lab', modelId: 'small' })

  expect((await attempt()).elapsedMs).toBeGreaterThan(0)
  expect(server.requests).toMatchObject([{ body: { model: 'small', max_tokens: 16 } }])

  server.handler = () => fails(401, `${KEY} is wrong`)
  await expect(attempt()).rejects.toThrow('"[REDACTED] is wrong". Check the key in LAB_ACCESS.')

  vi.stubEnv('LAB_ACCESS', '')
  await expect(attempt()).rejects.toThrow('LAB_ACCESS is not set')
  expect(server.requests).toHaveLength(2)
})
