import type { Metadata } from 'next'
import { redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { findContext } from '@/app/_server/session'
import { SignInForm } from '@/components/account/sign-in-form'

export const metadata: Metadata = { title: 'Sign in' }

type Props = { searchParams: Promise<{ next?: string | string[]; link?: string }> }

/** Only a path on this site, so that a crafted link cannot send someone elsewhere. */
const OWN_PATH = /^\/(?![/\\])[\x21-\x7e]*$/

export default async function SignInPage({ searchParams }: Props): Promise<ReactNode> {
  const { next, link } = await searchParams
  const destination = typeof next === 'string' && OWN_PATH.test(next) ? next : '/runs'
  if (link === undefined && (await findContext())) redirect(destination)

  return <SignInForm destination={destination} linkWasSpent={link !== undefined} />
}
