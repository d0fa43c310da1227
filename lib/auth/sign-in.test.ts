import { expect, onTestFinished, test, vi } from 'vitest'
import { addUser } from '@/lib/operations/add-user'
import { createSignInLink } from '@/lib/operations/create-sign-in-link'
import { updateAccount } from '@/lib/operations/update-account'
import { install } from '@/test/support/installation'
import { signInWithPassword } from './sign-in'
import { issueFirstLink, redeemLink } from './sign-in-links'
import { findSessionUser, type SessionClaims } from './users'

const email = 'admin@example.com'
const password = 'a long enough password'

async function setUp() {
  const { database, context } = await install()
  const redeem = (path: string | null) => redeemLink(database, String(path).replace('/link/', ''))
  const userOf = (claims: SessionClaims | null) => claims && findSessionUser(database.read, claims)
  const as = async (claims: SessionClaims | null) => ({
    ...context,
    actor: (await userOf(claims)) ?? context.actor,
  })

  const firstSession = await redeem(await issueFirstLink(database))
  return { database, context, redeem, userOf, as, firstSession }
}

function travel(minutes: number) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + minutes * 60_000 })
  onTestFinished(() => void vi.useRealTimers())
}

test('the first link makes an admin, and none is offered once an admin has a password', async () => {
  const { database, redeem, userOf, as, firstSession } = await setUp()
  expect(await userOf(firstSession)).toMatchObject({ roles: ['admin'], hasCredentials: false })

  const spare = await issueFirstLink(database)
  const session = await updateAccount(await as(firstSession), { email, password })

  expect(await userOf(firstSession)).toBeNull()
  expect(await userOf(session)).toMatchObject({ name: email, hasCredentials: true })
  expect(await redeem(spare)).toBeNull()
  expect(await issueFirstLink(database)).toBeNull()
  expect((await database.read.user.findFirst())?.passwordHash).toMatch(/^scrypt\$131072\$8\$1\$/)
})

test('a link works once, even when opened twice at the same moment, and not after a day', async () => {
  const { context, redeem } = await setUp()
  await addUser(context, { email, roles: ['reviewer'] })

  const { path } = await createSignInLink(context, { email })
  expect((await Promise.all([redeem(path), redeem(path)])).filter(Boolean)).toHaveLength(1)

  const late = await createSignInLink(context, { email })
  travel(24 * 60 + 1)
  expect(await redeem(late.path)).toBeNull()
})

test('guesses are limited, also when made at once, and the limit lifts', async () => {
  const { database, as, firstSession } = await setUp()
  await updateAccount(await as(firstSession), { email, password })

  const guesses = await Promise.allSettled(
    Array.from({ length: 8 }, () => signInWithPassword(database, { email, password: 'wrong' })),
  )
  expect(
    guesses.filter((guess) => guess.status === 'fulfilled').map((guess) => guess.value),
  ).toEqual(Array(5).fill(null))
  await expect(signInWithPassword(database, { email, password })).rejects.toThrow(
    'Too many attempts',
  )

  travel(16)
  expect(
    await signInWithPassword(database, { email: ' Admin@Example.com', password }),
  ).not.toBeNull()
})

test('a new password needs the current one, except just after a link', async () => {
  const { context, redeem, as, firstSession } = await setUp()
  const session = await updateAccount(await as(firstSession), { email, password })
  const change = { password: 'another long password' }

  await expect(updateAccount(await as(session), change)).rejects.toThrow(
    'current password is wrong',
  )

  const byLink = await redeem((await createSignInLink(context, { email })).path)
  await expect(updateAccount(await as(byLink), change)).resolves.toMatchObject({ epoch: 2 })
})
