import { expect, test } from 'vitest'
import { signInWithPassword } from '@/lib/auth/sign-in'
import { issueFirstLink, redeemLink } from '@/lib/auth/sign-in-links'
import { findHolders, findReviewers, findSessionUser } from '@/lib/auth/users'
import { install } from '@/test/support/installation'
import { addPerson } from '@/test/support/people'
import { createSignInLink } from './create-sign-in-link'
import { searchAudit } from './search-audit'
import { updateAccount } from './update-account'
import { updateUser } from './update-user'

const password = 'a long enough password'
const tokenOf = (path: string | null) => String(path).replace('/link/', '')

test('the last admin stays, even when all admins are removed at the same moment', async () => {
  const { context, database } = await install()
  const admins = await Promise.all(
    ['a', 'b', 'c', 'd'].map((name) => addPerson(context, name, ['admin'])),
  )

  const results = await Promise.allSettled(
    admins.map(({ email }, index) =>
      updateUser(context, index % 2 ? { email, active: false } : { email, roles: ['reviewer'] }),
    ),
  )

  expect(results.filter(({ status }) => status === 'rejected')).toMatchObject([
    { reason: { message: expect.stringContaining('is the last admin') } },
  ])
  expect(await findHolders(database.read, 'admin')).toMatchObject([{ sessionEpoch: 0 }])
  expect((await searchAudit(context, { search: 'user.' })).total).toBe(4 + 3)
})

test('a change of role shows in a session at once, and deactivation closes every way in', async () => {
  const { context, database } = await install()
  const person = await addPerson(context, 'person', ['researcher'])
  const { email } = person
  const session = await updateAccount(person, { password })
  const { path } = await createSignInLink(context, { email })

  await updateUser(context, { email, roles: ['reviewer'], domains: ['Billing', ' billing'] })
  expect(await findSessionUser(database.read, session)).toMatchObject({
    roles: ['reviewer'],
    domains: ['billing'],
  })

  await updateUser(context, { email, active: false })
  expect(await findSessionUser(database.read, session)).toBeNull()
  expect(await signInWithPassword(database, { email, password })).toBeNull()
  expect(await redeemLink(database, tokenOf(path))).toBeNull()
  expect(await findReviewers(database.read)).toEqual([])
  await expect(createSignInLink(context, { email })).rejects.toThrow('is deactivated')

  await updateUser(context, { email, active: true })
  expect(await findSessionUser(database.read, session)).toBeNull()
  expect(await signInWithPassword(database, { email, password })).not.toBeNull()
})

test('an old first link does not come back when the admin with a password is removed', async () => {
  const { context, database } = await install()
  const link = await issueFirstLink(database)
  const first = await addPerson(context, 'first', ['admin'])
  await addPerson(context, 'second', ['admin'])

  await updateAccount(first, { password })
  await updateUser(context, { email: first.email, active: false })

  expect(await redeemLink(database, tokenOf(link))).toBeNull()
})

test('a service account can only review, and never gets a session', async () => {
  const { context } = await install()
  const { email } = await addPerson(context, 'model', ['reviewer'], { model: 'judge-1' })

  await expect(addPerson(context, 'other', ['admin'], { model: 'judge-1' })).rejects.toThrow(
    'only have the role reviewer',
  )
  await expect(updateUser(context, { email, roles: ['reviewer', 'admin'] })).rejects.toThrow(
    'only have the role reviewer',
  )
  await expect(createSignInLink(context, { email })).rejects.toThrow('cannot sign in')
})
