import { decode, encode } from 'next-auth/jwt'
import { cookies } from 'next/headers'
import type { Pending } from '@/lib/auth/oidc-client'
import { messageOf, TrialgateError } from '@/lib/common/errors'
import { log } from '@/lib/common/log'
import { SESSION_COOKIE, SESSION_SECRET } from './auth-options'
import { seeOther } from './redirects'

/** A browser's trip to the OpenID Connect provider, kept in an encrypted cookie. */
type Trip = { pending: Pending; destination: string }

const NAME = `${SESSION_COOKIE.name}-oidc`
const TRIP_SECONDS = 600

/** The salt keeps this cookie from ever passing as a session. */
const KEY = { secret: SESSION_SECRET, salt: NAME }

export async function rememberTrip(trip: Trip): Promise<void> {
  const sealed = await encode({ ...KEY, token: trip, maxAge: TRIP_SECONDS })
  const jar = await cookies()
  jar.set(NAME, sealed, { ...SESSION_COOKIE.options, maxAge: TRIP_SECONDS })
}

export async function takeTrip(): Promise<Trip> {
  const jar = await cookies()
  const trip = await decode({ ...KEY, token: jar.get(NAME)?.value }).catch(() => null)
  jar.delete(NAME)

  if (trip) return trip as Trip
  throw new TrialgateError('unauthenticated', 'It took too long, or began in another browser.')
}

/** A stranger is told which kind of failure it was, and the log is told the rest. */
export function failTrip(error: unknown): Response {
  log(`Single sign-on failed. ${messageOf(error)}`)
  const refused = error instanceof TrialgateError && error.code === 'forbidden'
  return seeOther(`/sign-in?oidc=${refused ? 'refused' : 'failed'}`)
}
