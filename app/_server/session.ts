import { getServerSession } from 'next-auth'
import { encode } from 'next-auth/jwt'
import { cookies, headers } from 'next/headers'
import { redirect } from 'next/navigation'
import { cache } from 'react'
import type { UserActor } from '@/lib/auth/permissions'
import { findTokenUser } from '@/lib/auth/tokens'
import { findSessionUser, type SessionClaims } from '@/lib/auth/users'
import { TrialgateError } from '@/lib/common/errors'
import type { Context } from '@/lib/operations/operation'
import { authOptions, SESSION_COOKIE, SESSION_SECONDS, SESSION_SECRET } from './auth-options'
import { getDatabase } from './database'

export type UserContext = Context & { actor: UserActor }

/** The signed-in person, read from the database once for each request. */
export const findContext = cache(async (): Promise<UserContext | null> => {
  // Reading the request first tells Next that nothing which follows can be built ahead of time.
  await cookies()
  const claims = (await getServerSession(authOptions))?.claims
  if (!claims) return null

  const database = await getDatabase()
  const actor = await findSessionUser(database.read, claims)
  return actor && { database, actor, runner: 'server' }
})

/** For pages: sends a stranger to sign in, and back afterwards. */
export async function pageContext(): Promise<UserContext> {
  const context = await findContext()
  if (context) return context

  const next = (await headers()).get('x-return-path') ?? '/'
  return redirect(`/sign-in?${new URLSearchParams({ next }).toString()}`)
}

/** For actions and routes. */
export async function requestContext(): Promise<UserContext> {
  const context = await findContext()
  if (context) return context

  throw new TrialgateError('unauthenticated', 'You are signed out. Reload the page to sign in.')
}

/** For routes that take `Authorization: Bearer`. A cookie counts for nothing there. */
export async function tokenContext(request: Request): Promise<UserContext> {
  const token = /^Bearer +(\S+)$/i.exec(request.headers.get('authorization') ?? '')?.[1]
  const database = await getDatabase()
  const actor = token === undefined ? null : await findTokenUser(database.read, token)
  if (actor) return { database, actor, runner: 'server' }

  throw new TrialgateError(
    'unauthenticated',
    token === undefined
      ? 'Send an API token as "Authorization: Bearer TOKEN".'
      : 'This token is unknown, expired or revoked. Create another on your account page.',
  )
}

export async function startSession(claims: SessionClaims): Promise<void> {
  const maxAge = SESSION_SECONDS
  const token = await encode({ token: { claims }, secret: SESSION_SECRET, maxAge })
  const jar = await cookies()
  jar.set(SESSION_COOKIE.name, token, { ...SESSION_COOKIE.options, maxAge })
}
