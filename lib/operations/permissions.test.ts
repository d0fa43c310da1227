import { expect, test } from 'vitest'
import type { Role } from '@/lib/auth/permissions'
import { agentAt, suiteOf } from '@/test/support/definitions'
import { install } from '@/test/support/installation'
import { launchRun } from './launch-run'
import type { Context } from './operation'
import { registerAgent } from './register-agent'
import { registerSuite } from './register-suite'

const modules = import.meta.glob(['./*.ts', '!./*.test.ts'], { eager: true })
const operations = Object.values<any>(modules)
  .flatMap((exported) => Object.entries<any>(exported))
  .filter(([, value]) => typeof value === 'function' && 'permission' in value)

function as(context: Context, ...roles: Role[]): Context {
  const person = {
    id: 'user_1',
    name: 'someone@example.com',
    hasPassword: true,
    mustConfirmPassword: true,
  }
  return { ...context, actor: { kind: 'user', ...person, roles } }
}

const READS = [
  'exportRun',
  'getAgent',
  'getRun',
  'getSuite',
  'getTrial',
  'listAgents',
  'listRunCases',
  'listRuns',
  'listSuites',
  'updateAccount',
]
const WORK = [
  'archiveDemo',
  'archiveRun',
  'launchRun',
  'previewRun',
  'registerAgent',
  'registerSuite',
  'rescoreRun',
  'resumeRun',
  'stopRun',
]
const ADMIN = ['addUser', 'allowOrigin', 'createSignInLink']

test.each<[Role[], string[]]>([
  [[], []],
  [['reviewer'], READS],
  [['researcher'], [...READS, ...WORK]],
  [['admin'], [...READS, ...WORK, ...ADMIN]],
])('the roles %j may call exactly their operations', async (roles, expected) => {
  const { context } = await install()
  const permitted = []

  for (const [name, operation] of operations) {
    const code = await operation(as(context, ...roles), null).catch((error: any) => error.code)
    if (code !== 'forbidden') permitted.push(name)
  }

  expect(permitted.toSorted()).toEqual(expected.toSorted())
})

test("a researcher can neither read the server's files nor choose where a key goes", async () => {
  const trialgate = await install()
  const researcher = as(trialgate.context, 'researcher')
  const cases = trialgate.write('cases.json', suiteOf(1).cases)
  const file = { name: 'suite.json', bytes: Buffer.from(JSON.stringify({ name: 'mine', cases })) }
  const elsewhere = agentAt(
    { origin: 'https://api.groq.com/openai' },
    { apiKeyEnv: 'OPENAI_API_KEY' },
  )

  await expect(registerSuite(researcher, { file })).rejects.toThrow('Upload that file with it')
  await expect(registerSuite(researcher, { path: cases })).rejects.toThrow('role admin')
  await expect(launchRun(researcher, { suite: 'a', agent: { path: cases } })).rejects.toThrow(
    'role admin',
  )
  await expect(registerAgent(researcher, { definition: elsewhere })).rejects.toThrow(
    'role admin to name a key variable',
  )

  const ownKey = { name: 'bot', kind: 'model', model: 'groq/some-model' }
  await expect(registerAgent(researcher, { definition: ownKey })).resolves.toMatchObject({
    name: 'bot',
  })
})
