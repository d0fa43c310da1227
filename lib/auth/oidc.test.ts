import { expect, test, vi } from 'vitest'
import { allowOrigin } from '@/lib/operations/allow-origin'
import { searchAudit } from '@/lib/operations/search-audit'
import { setSetting } from '@/lib/operations/set-setting'
import { updateUser } from '@/lib/operations/update-user'
import { OIDC_CLIENT, startIdentityProvider } from '@/test/support/identity-provider'
import { install } from '@/test/support/installation'
import { addPerson } from '@/test/support/people'
import { beginOidc, finishOidc } from './oidc'
import { issueFirstLink } from './sign-in-links'
import { findSessionUser } from './users'

// Only ever a redirect's target, which the tests read and do not follow.
const DASHBOARD = 'https://gate.test'
const ACCOUNT = { sub: 'one', email: 'Kit@example.com', email_verified: true }

async function configure({ context }: Awaited<ReturnType<typeof install>>, issuer: string) {
  await allowOrigin(context, { origin: issuer })
  await setSetting(context, { key: 'oidc.issuer', value: issuer })
  await setSetting(context, { key: 'oidc.clientId', value: OIDC_CLIENT.id })
  await addPerson(context, 'kit', ['admin'])
  vi.stubEnv('TRIALGATE_OIDC_SECRET', OIDC_CLIENT.secret)
}

async function setUp() {
  const trialgate = await install()
  const { database } = trialgate
  const provider = await startIdentityProvider(DASHBOARD, ACCOUNT)
  trialgate.onCleanUp(provider.close)
  await configure(trialgate, provider.issuer)

  async function travel() {
    const { url, pending } = await beginOidc(database, DASHBOARD)
    return { pending, answer: await provider.visit(url) }
  }
  const finish = ({ pending, answer }: Awaited<ReturnType<typeof travel>>) =>
    finishOidc(database, DASHBOARD, pending, answer)

  return { ...trialgate, provider, travel, finish, signIn: async () => finish(await travel()) }
}

test('a person whom an admin added signs in, and the first link is no longer offered', async () => {
  const { database, context, signIn } = await setUp()
  expect(await issueFirstLink(database)).not.toBeNull()

  expect(await findSessionUser(database.read, await signIn())).toMatchObject({
    name: 'kit@example.com',
    roles: ['admin'],
  })
  expect(await issueFirstLink(database)).toBeNull()
  expect((await searchAudit(context, { search: 'sign_in oidc' })).total).toBe(1)
})

test('nobody else does, and nobody is added', async () => {
  const { database, context, provider, signIn } = await setUp()
  await addPerson(context, 'model', ['reviewer'], { model: 'judge-1' })
  await addPerson(context, 'leaver', ['reviewer'])
  await updateUser(context, { email: 'leaver@example.com', active: false })
  await signIn()

  for (const [change, reason] of [
    [{ email_verified: false }, 'no verified address'],
    [{ email: 'stranger@example.com' }, 'not an active person'],
    [{ email: 'model@example.com' }, 'not an active person'],
    [{ email: 'leaver@example.com' }, 'not an active person'],
    [{ email: '\u212Ait@example.com' }, 'malformed'],
    [{ sub: 'two' }, 'another account of this provider'],
  ] as const) {
    provider.account = { ...ACCOUNT, ...change }
    await expect(signIn()).rejects.toThrow(reason)
  }
  expect(await database.read.user.count()).toBe(3)
})

test('an answer counts once, for the browser that asked, and needs the client secret', async () => {
  const { travel, finish, signIn } = await setUp()
  const [mine, theirs] = [await travel(), await travel()]

  await expect(finish({ ...mine, answer: theirs.answer })).rejects.toThrow('another browser')
  theirs.answer.set('state', mine.pending.state)
  await expect(finish({ ...mine, answer: theirs.answer })).rejects.toThrow('invalid_grant')

  await finish(mine)
  await expect(finish(mine)).rejects.toThrow('invalid_grant')

  vi.stubEnv('TRIALGATE_OIDC_SECRET', 'wrong')
  await expect(signIn()).rejects.toThrow('invalid_client')
})
