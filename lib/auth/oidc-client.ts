import { hash, randomBytes } from 'node:crypto'
import * as z from 'zod'
import { TrialgateError } from '@/lib/common/errors'
import { clip } from '@/lib/common/format'
import type { HttpClient, HttpRequest } from '@/lib/net/http-client'

/**
 * The authorization code flow of OpenID Connect, with PKCE. next-auth's own client opens its own
 * connections, which would get past the allowlist.
 */

export type OidcClient = {
  http: HttpClient
  issuer: string
  clientId: string
  clientSecret: string | undefined
  redirectUri: string
}

/** What the browser keeps, sealed, while it is away at the provider. */
export type Pending = { state: string; nonce: string; verifier: string }

export type OidcIdentity = { issuer: string; subject: string; verifiedEmail: string | null }

const TIME_LIMIT_MS = 15_000
const CLOCK_SKEW_SECONDS = 60

const endpoint = z.url({ protocol: /^https?$/ })

const discoverySchema = z.object({
  issuer: z.string(),
  authorization_endpoint: endpoint,
  token_endpoint: endpoint,
  userinfo_endpoint: endpoint.optional(),
})

const tokensSchema = z.object({ id_token: z.string(), access_token: z.string() })

const profileSchema = z.object({
  sub: z.string().min(1),
  email: z.string().optional(),
  email_verified: z.unknown().optional(),
})

const idTokenSchema = profileSchema.extend({
  iss: z.string(),
  aud: z.union([z.string(), z.array(z.string())]),
  exp: z.number(),
  nonce: z.string(),
})

function ensure(holds: unknown, problem: string): asserts holds {
  if (!holds) throw new TrialgateError('unavailable', problem)
}

function parseJson<Value>(bytes: Buffer, schema: z.ZodType<Value>, what: string): Value {
  try {
    return schema.parse(JSON.parse(String(bytes)))
  } catch {
    // The text is left out, since it may hold a token.
    throw new TrialgateError('unavailable', `The provider's ${what} is not in the standard form.`)
  }
}

async function ask(http: HttpClient, request: HttpRequest): Promise<Buffer> {
  const { status, body } = await http.send({
    ...request,
    signal: AbortSignal.timeout(TIME_LIMIT_MS),
  })
  ensure(status === 200, `${request.url} answered ${status}: ${clip(String(body), 200)}`)
  return body
}

async function discover({ http, issuer }: OidcClient): Promise<z.infer<typeof discoverySchema>> {
  const base = issuer.replace(/\/$/, '')
  const url = `${base}/.well-known/openid-configuration`
  const found = parseJson(
    await ask(http, { url, method: 'GET', headers: {} }),
    discoverySchema,
    'configuration',
  )

  ensure(
    found.issuer.replace(/\/$/, '') === base,
    `The provider calls itself ${clip(found.issuer, 200)}. Check oidc.issuer.`,
  )
  return found
}

/** Gives where to send the browser. */
export async function beginFlow(client: OidcClient): Promise<{ url: string; pending: Pending }> {
  const random = (): string => randomBytes(32).toString('base64url')
  const pending = { state: random(), nonce: random(), verifier: random() }
  const url = new URL((await discover(client)).authorization_endpoint)

  for (const [name, value] of Object.entries({
    response_type: 'code',
    scope: 'openid email',
    client_id: client.clientId,
    redirect_uri: client.redirectUri,
    state: pending.state,
    nonce: pending.nonce,
    code_challenge: hash('sha256', pending.verifier, 'base64url'),
    code_challenge_method: 'S256',
  })) {
    url.searchParams.set(name, value)
  }
  return { url: url.href, pending }
}

function tokenRequest(
  client: OidcClient,
  url: string,
  code: string,
  verifier: string,
): HttpRequest {
  const { clientId, clientSecret, redirectUri } = client
  const basic = clientSecret && btoa([clientId, clientSecret].map(encodeURIComponent).join(':'))
  const form = {
    grant_type: 'authorization_code',
    code,
    code_verifier: verifier,
    redirect_uri: redirectUri,
  }

  return {
    url,
    method: 'POST',
    headers: {
      'content-type': 'application/x-www-form-urlencoded',
      ...(basic && { authorization: `Basic ${basic}` }),
    },
    body: new URLSearchParams(basic ? form : { ...form, client_id: clientId }).toString(),
  }
}

/** `answer` is the query that the browser came back with. */
export async function finishFlow(
  client: OidcClient,
  pending: Pending,
  answer: URLSearchParams,
): Promise<OidcIdentity> {
  const code = answer.get('code')
  ensure(answer.get('state') === pending.state, 'This sign-in was begun in another browser or tab.')
  ensure(code, `The provider refused: ${clip(answer.get('error') ?? 'no reason', 100)}.`)

  const provider = await discover(client)
  const reply = await ask(
    client.http,
    tokenRequest(client, provider.token_endpoint, code, pending.verifier),
  )
  const tokens = parseJson(reply, tokensSchema, 'token response')

  // The token came straight from the provider, over the channel that its signing keys would also
  // come by. For that case the standard lets the channel vouch for it, in place of the signature.
  const payload = Buffer.from(tokens.id_token.split('.')[1] ?? '', 'base64url')
  const claims = parseJson(payload, idTokenSchema, 'ID token')
  ensure(claims.iss === provider.issuer, 'The ID token is from another issuer.')
  ensure([claims.aud].flat().join(' ') === client.clientId, 'The ID token is for another client.')
  ensure(claims.nonce === pending.nonce, 'The ID token is for another sign-in.')
  ensure(claims.exp + CLOCK_SKEW_SECONDS > Date.now() / 1000, 'The ID token has expired.')

  let profile: z.infer<typeof profileSchema> = claims
  if (claims.email_verified === undefined && provider.userinfo_endpoint !== undefined) {
    const headers = { authorization: `Bearer ${tokens.access_token}` }
    const info = await ask(client.http, { url: provider.userinfo_endpoint, method: 'GET', headers })
    profile = parseJson(info, profileSchema, 'user information')
    ensure(profile.sub === claims.sub, 'The user information is about someone else.')
  }

  const verified = profile.email_verified === true || profile.email_verified === 'true'
  return {
    issuer: claims.iss,
    subject: claims.sub,
    verifiedEmail: verified ? (profile.email ?? null) : null,
  }
}
