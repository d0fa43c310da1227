import type { NextAuthOptions } from 'next-auth'
import Credentials from 'next-auth/providers/credentials'
import { signInWithPassword } from '@/lib/auth/sign-in'
import type { SessionClaims } from '@/lib/auth/users'
import { getDatabase } from './database'
import { describeFailure } from '@/lib/http/failure'

declare module 'next-auth' {
  interface User {
    claims: SessionClaims
  }
  interface Session {
    claims?: SessionClaims
  }
}

declare module 'next-auth/jwt' {
  interface JWT {
    claims?: SessionClaims
  }
}

export const SESSION_SECONDS = 14 * 24 * 3600

// `serve` sets both variables.
export const DASHBOARD_URL = process.env.NEXTAUTH_URL ?? 'http://127.0.0.1'
export const SESSION_SECRET = process.env.NEXTAUTH_SECRET ?? ''

const { port, protocol } = new URL(DASHBOARD_URL)

export const SESSION_COOKIE = {
  // Browsers share cookies between the ports of a host, so each installation names its own.
  name: `trialgate-session${port && `-${port}`}`,
  options: { httpOnly: true, sameSite: 'lax', path: '/', secure: protocol === 'https:' },
} as const

export const authOptions: NextAuthOptions = {
  secret: SESSION_SECRET,
  session: { strategy: 'jwt', maxAge: SESSION_SECONDS },
  cookies: { sessionToken: SESSION_COOKIE },
  pages: { signIn: '/sign-in', error: '/sign-in' },
  // A cookie that does not decrypt is simply no session.
  logger: {
    error: (code, details) => code !== 'JWT_SESSION_ERROR' && console.error(code, details.message),
  },

  providers: [
    Credentials({
      credentials: { email: {}, password: {} },
      async authorize(given) {
        try {
          const credentials = { email: String(given?.email), password: String(given?.password) }
          const claims = await signInWithPassword(await getDatabase(), credentials)
          return claims && { id: claims.userId, claims }
        } catch (cause) {
          // next-auth hands this message to the browser.
          throw new Error(describeFailure(cause).error, { cause })
        }
      },
    }),
  ],

  callbacks: {
    jwt: ({ token, user }) => (user ? { claims: user.claims } : token),
    session: ({ session, token }) => ({ expires: session.expires, claims: token.claims }),
  },
}
