import { TrialgateError } from '@/lib/common/errors'
import { clip } from '@/lib/common/format'
import { hashContent } from '@/lib/common/hash'
import { readAdminSetting } from '@/lib/db/admin-settings'
import { appendAudit } from '@/lib/db/audit'
import type { Client, Database } from '@/lib/db/database'
import { openHttpClient } from '@/lib/db/refusals'
import {
  beginFlow,
  finishFlow,
  type OidcClient,
  type OidcIdentity,
  type Pending,
} from './oidc-client'
import { signInEntry } from './sign-in'
import { voidFirstLink } from './sign-in-links'
import { claimsOf, emailField, type SessionClaims, USERS } from './users'

export const OIDC_CALLBACK_PATH = '/api/auth/oidc/callback'

/** Null until an admin has set both. */
export async function readOidcSettings(
  client: Client,
): Promise<{ issuer: string; clientId: string } | null> {
  const issuer = await readAdminSetting(client, 'oidc.issuer')
  const clientId = await readAdminSetting(client, 'oidc.clientId')
  return issuer === null || clientId === null ? null : { issuer, clientId }
}

async function withClient<Result>(
  database: Database,
  dashboardUrl: string,
  work: (client: OidcClient) => Promise<Result>,
): Promise<Result> {
  const settings = await readOidcSettings(database.read)
  if (!settings) throw new TrialgateError('not_found', 'Set oidc.issuer and oidc.clientId first.')

  const http = await openHttpClient(database, { actor: 'single sign-on' })
  const clientSecret = process.env.TRIALGATE_OIDC_SECRET?.trim() || undefined
  try {
    return await work({
      ...settings,
      http,
      clientSecret,
      redirectUri: dashboardUrl + OIDC_CALLBACK_PATH,
    })
  } finally {
    await http.close()
  }
}

export function beginOidc(database: Database, dashboardUrl: string): ReturnType<typeof beginFlow> {
  return withClient(database, dashboardUrl, beginFlow)
}

function refuse(reason: string): never {
  throw new TrialgateError('forbidden', reason)
}

function emailOf({ verifiedEmail }: OidcIdentity): string {
  if (verifiedEmail === null) refuse('The provider gave no verified address.')

  // Beyond ASCII, lower case can turn one address into another: the Kelvin sign becomes a "k".
  const email = verifiedEmail.replace(/[A-Z]/g, (letter) => letter.toLowerCase())
  return emailField.safeParse(email).data === email ? email : refuse('The address is malformed.')
}

/** Signs in a person whom an admin has added. It never adds anyone, and roles come from Trialgate alone. */
export async function finishOidc(
  database: Database,
  dashboardUrl: string,
  pending: Pending,
  answer: URLSearchParams,
): Promise<SessionClaims> {
  const identity = await withClient(database, dashboardUrl, (client) =>
    finishFlow(client, pending, answer),
  )
  const email = emailOf(identity)
  const issuer = hashContent(identity.issuer)
  const oidcIdentity = `${issuer} ${hashContent(identity.subject)}`

  return database.write(USERS, async (transaction) => {
    const found = await transaction.user.findUnique({ where: { email } })
    if (!found?.active || found.model !== null)
      refuse(`${clip(email, 100)} is not an active person.`)

    // A provider can give a leaver's address to someone else, but never their subject.
    if (found.oidcIdentity?.startsWith(issuer) && found.oidcIdentity !== oidcIdentity) {
      refuse(`${email} first signed in as another account of this provider.`)
    }

    const user = await transaction.user.update({ where: { email }, data: { oidcIdentity } })
    await voidFirstLink(transaction, user)
    await appendAudit(transaction, signInEntry(user, 'oidc'))
    return claimsOf(user)
  })
}
