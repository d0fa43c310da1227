import type { Metadata } from 'next'
import { redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { DASHBOARD_URL } from '@/app/_server/auth-options'
import { getDatabase } from '@/app/_server/database'
import { destinationOf } from '@/app/_server/redirects'
import { findContext } from '@/app/_server/session'
import { SignInForm } from '@/components/account/sign-in-form'
import { readOidcSettings } from '@/lib/auth/oidc'

export const metadata: Metadata = { title: 'Sign in' }

type Search = { next?: string | string[]; link?: string; oidc?: string }

function noticeOf({ link, oidc }: Search): string | null {
  if (link !== undefined) {
    return 'That link has been used or has expired. Sign in with your password, or ask for a new one.'
  }
  if (oidc === undefined) return null

  return oidc === 'refused'
    ? 'That account has no access here. An admin must add its address, and your provider must have verified it.'
    : "Single sign-on failed. Try again, or ask an admin: the server's log says why."
}

export default async function SignInPage({
  searchParams,
}: {
  searchParams: Promise<Search>
}): Promise<ReactNode> {
  const search = await searchParams
  const destination = destinationOf(search.next)
  const notice = noticeOf(search)
  if (notice === null && (await findContext())) redirect(destination)

  // The trip must begin at the address that it will come back to, or its cookie is left behind.
  const oidcUrl =
    (await readOidcSettings((await getDatabase()).read)) &&
    `${DASHBOARD_URL}/api/auth/oidc?next=${encodeURIComponent(destination)}`
  return <SignInForm destination={destination} notice={notice} oidcUrl={oidcUrl} />
}
