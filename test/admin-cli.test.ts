import { expect, test } from 'vitest'
import { findTokenUser } from '@/lib/auth/tokens'
import { install } from './support/installation'

const email = 'reviewer@example.com'

test('users and their tokens are managed from the command line', async () => {
  const { cli, json, database } = await install()
  await cli('user', 'add', email, '--role', 'reviewer', '--domain', 'Billing', '--model', 'judge-1')

  const { token, id } = await json('token', 'create', email)
  expect(await findTokenUser(database.read, token)).toMatchObject({
    domains: ['billing'],
    model: 'judge-1',
    scopes: ['read', 'approve'],
  })
  const plain = await cli('token', 'create', email, '--scope', 'read', '--days', '1')
  expect(await findTokenUser(database.read, plain.stdout.trim())).toMatchObject({
    scopes: ['read'],
  })

  await cli('token', 'revoke', id)
  expect((await json('token', 'list')).tokens).toMatchObject([{ scopes: ['read'] }])

  expect(await json('user', 'set', email, '--no-active')).toMatchObject({
    active: false,
    domains: ['billing'],
  })
  expect(await json('user', 'set', email, '--no-domains')).toMatchObject({
    active: false,
    domains: [],
  })
  await cli('user', 'set', email, '--active', '--domain', 'privacy')
  expect((await cli('user', 'list')).stdout).toMatch(/reviewer +privacy +judge-1 +active/)
})

test('a setting is checked before it is stored, and internal ones are out of reach', async () => {
  const { cli, json } = await install()
  await cli('settings', 'set', 'cost.ceilingUsd', '2.50')

  for (const [key, value, message] of [
    ['cost.ceilingUsd', 'lots', 'Give an amount in USD'],
    ['cost.ceilingUSD', '1', 'Did you mean "cost.ceilingUsd"?'],
    ['sessionSecret', 'x', 'Unknown setting'],
  ]) {
    expect(await cli('settings', 'set', key, value)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(message),
    })
  }
  expect((await json('settings', 'list')).settings[0]).toMatchObject({
    key: 'cost.ceilingUsd',
    value: '2.50',
  })
  expect(await json('settings', 'unset', 'cost.ceilingUsd')).toMatchObject({ value: null })
})

test('audit verify fails once the log has been edited', async () => {
  const { cli, json, database } = await install()
  await cli('allow', 'https://models.example.com')
  const { head } = await json('audit', 'verify')
  expect(await cli('audit', 'verify', '--since', head)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('intact: 1 event'),
  })

  await database.write('test', ({ auditEvent }) =>
    auditEvent.updateMany({ data: { actor: 'nobody' } }),
  )
  expect(await cli('audit', 'verify')).toMatchObject({
    code: 1,
    stdout: 'The audit log is broken. Event 1 was edited or moved.\n',
  })
})
