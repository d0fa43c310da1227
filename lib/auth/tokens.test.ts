import { expect, onTestFinished, test, vi } from 'vitest'
import { createToken } from '@/lib/operations/create-token'
import { listTokens } from '@/lib/operations/list-tokens'
import { revokeToken } from '@/lib/operations/revoke-token'
import { updateAccount } from '@/lib/operations/update-account'
import { updateUser } from '@/lib/operations/update-user'
import { install } from '@/test/support/installation'
import { addPerson } from '@/test/support/people'
import { can, PERMISSIONS } from './permissions'
import { findTokenUser } from './tokens'

async function setUp() {
  const { context, database } = await install()
  const owner = await addPerson(context, 'owner', ['researcher', 'reviewer'])

  async function reachOf({ token }: { token: string }) {
    const actor = await findTokenUser(database.read, token)
    return actor && PERMISSIONS.filter((permission) => can(actor, permission))
  }
  return { context, database, owner, email: owner.email, reachOf }
}

test("a token reaches no further than its scopes, nor than its owner's roles today", async () => {
  const { context, owner, email, reachOf } = await setUp()
  const whole = await createToken(owner, { email })
  const narrow = await createToken(owner, { email, scopes: ['read'] })

  expect(await reachOf(whole)).toEqual(['read', 'run', 'register', 'authorize', 'approve'])
  expect(await reachOf(narrow)).toEqual(['read'])
  await expect(createToken(owner, { email, scopes: ['administer'] })).rejects.toThrow(
    'lacks the permission administer',
  )

  await updateUser(context, { email, roles: ['admin'] })
  expect(await reachOf(whole)).toEqual(['read', 'run', 'register', 'authorize'])
})

test('a token ends when revoked, when it expires, and for good when its owner is deactivated', async () => {
  const { context, owner, email, reachOf } = await setUp()
  const revoked = await createToken(owner, { email })
  const brief = await createToken(owner, { email, days: 1 })
  const lasting = await createToken(owner, { email })

  await revokeToken(owner, { tokenId: revoked.id })
  expect(await reachOf(revoked)).toBeNull()
  expect(await reachOf(brief)).not.toBeNull()

  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 86_400_001 })
  onTestFinished(() => void vi.useRealTimers())
  expect(await reachOf(brief)).toBeNull()
  expect((await listTokens(owner, { email })).tokens.map(({ id }) => id)).toEqual([lasting.id])

  await updateUser(context, { email, active: false })
  await updateUser(context, { email, active: true })
  expect(await reachOf(lasting)).toBeNull()
})

test('a token is stored nowhere, and cannot be traded for a wider way in', async () => {
  const { database, owner, email } = await setUp()
  const { token } = await createToken(owner, { email, scopes: ['read'] })
  const bearer = { ...owner, actor: (await findTokenUser(database.read, token)) as any }

  const stored = [
    await database.read.apiToken.findMany(),
    await database.read.auditEvent.findMany(),
  ]
  expect(JSON.stringify(stored)).not.toContain(token.slice(4))
  await expect(createToken(bearer, { email })).rejects.toThrow('A token cannot create a token')
  await expect(updateAccount(bearer, { password: 'a long enough password' })).rejects.toThrow(
    'Sign in',
  )
})

test("an admin may see and revoke anyone's tokens, but gets one only for a service account", async () => {
  const { context, owner, email } = await setUp()
  const admin = await addPerson(context, 'admin', ['admin'])
  const other = await addPerson(context, 'other', ['researcher'])
  const model = await addPerson(context, 'model', ['reviewer'], { model: 'judge-1' })
  const { id: tokenId } = await createToken(owner, { email })

  await expect(listTokens(other, { email })).rejects.toThrow('role admin')
  await expect(listTokens(other, {})).rejects.toThrow('role admin')
  await expect(revokeToken(other, { tokenId })).rejects.toThrow('role admin')
  await expect(createToken(other, { email: model.email })).rejects.toThrow('role admin')
  await expect(createToken(admin, { email })).rejects.toThrow('can create their own')

  const { token } = await createToken(admin, { email: model.email })
  expect(await findTokenUser(context.database.read, token)).toMatchObject({ model: 'judge-1' })
  await revokeToken(admin, { tokenId })
  expect((await listTokens(admin, {})).tokens).toMatchObject([{ email: model.email }])
})
