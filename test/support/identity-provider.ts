import { generateKeyPairSync } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import Provider from 'oidc-provider'

export const OIDC_CLIENT = { id: 'trialgate', secret: 'a secret: with+odd/characters' }

type Account = { sub: string; email: string; email_verified: boolean }

/** A real OpenID Connect provider on loopback, which signs in whoever `account` is. */
export async function startIdentityProvider(dashboardUrl: string, account: Account) {
  const server = createServer()
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  const state = { account }

  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 })
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: OIDC_CLIENT.id,
        client_secret: OIDC_CLIENT.secret,
        redirect_uris: [`${dashboardUrl}/api/auth/oidc/callback`],
      },
    ],
    claims: { email: ['email', 'email_verified'] },
    jwks: { keys: [privateKey.export({ format: 'jwk' })] },
    cookies: { keys: ['for tests'] },
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 60, Grant: 60, IdToken: 60, Interaction: 60, Session: 60 },
    findAccount: (_, accountId) => ({ accountId, claims: () => state.account }),
  })
  const handle = provider.callback()

  server.on('request', (request, response) => {
    if (!request.url?.startsWith('/interaction/')) return void handle(request, response)

    const accountId = state.account.sub
    const grant = new provider.Grant({ accountId, clientId: OIDC_CLIENT.id })
    grant.addOIDCScope('openid email')
    void grant.save().then((grantId) =>
      provider.interactionFinished(request, response, {
        login: { accountId },
        consent: { grantId },
      }),
    )
  })

  return Object.assign(state, {
    issuer,

    /** Does a browser's part, and gives the query that it would come back with. */
    async visit(first: string) {
      const cookies = new Map<string, string>()
      let url = new URL(first)

      while (url.origin === issuer) {
        const response = await fetch(url, {
          redirect: 'manual',
          headers: { cookie: [...cookies.values()].join('; ') },
        })
        for (const line of response.headers.getSetCookie())
          cookies.set(line.split('=')[0], line.split(';')[0])

        const location = response.headers.get('location')
        if (location === null) throw new Error(await response.text())
        url = new URL(location, url)
      }
      return url.searchParams
    },

    close() {
      server.closeAllConnections()
      server.close()
    },
  })
}
