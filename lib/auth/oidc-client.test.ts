import { expect, test } from 'vitest'
import { finishFlow } from './oidc-client'

const issuer = 'https://id.test'
const pending = { state: 's', nonce: 'n', verifier: 'v' }

/** No real provider would send these tokens, so the client that it is handed answers by itself. */
function finishWith(change: object) {
  const claims = {
    iss: issuer,
    aud: 'trialgate',
    sub: 'one',
    nonce: 'n',
    exp: Date.now() / 1000 + 60,
    email: 'a@example.com',
    email_verified: true,
    ...change,
  }
  const replies: Record<string, object> = {
    '/.well-known/openid-configuration': {
      issuer,
      authorization_endpoint: `${issuer}/auth`,
      token_endpoint: `${issuer}/token`,
      userinfo_endpoint: `${issuer}/me`,
    },
    '/token': {
      access_token: 'a',
      id_token: `h.${Buffer.from(JSON.stringify(claims)).toString('base64url')}.s`,
    },
    '/me': { sub: 'two', email: 'b@example.com', email_verified: true },
  }
  const http: any = {
    send: async ({ url }: any) => ({
      status: 200,
      body: JSON.stringify(replies[new URL(url).pathname]),
    }),
  }

  const client = { http, issuer, clientId: 'trialgate', clientSecret: undefined, redirectUri: '' }
  return finishFlow(client, pending, new URLSearchParams('state=s&code=c'))
}

test('an ID token that holds a verified address is enough', async () => {
  expect(await finishWith({})).toEqual({ issuer, subject: 'one', verifiedEmail: 'a@example.com' })
  expect(await finishWith({ email_verified: 'false' })).toMatchObject({ verifiedEmail: null })
})

test.each([
  [{ iss: 'https://other.test' }, 'another issuer'],
  [{ aud: ['trialgate', 'other'] }, 'another client'],
  [{ nonce: 'old' }, 'another sign-in'],
  [{ exp: 1 }, 'expired'],
  [{ sub: undefined }, 'not in the standard form'],
  [{ email_verified: undefined }, 'about someone else'],
])('an ID token with %j is refused', async (change, reason) => {
  await expect(finishWith(change)).rejects.toThrow(reason)
})
