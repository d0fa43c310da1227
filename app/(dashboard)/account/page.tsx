import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { pageContext } from '@/app/_server/session'
import { AccountForm } from '@/components/account/account-form'
import { PageHeader } from '@/components/ui/page-header'
import { SHORTEST_PASSWORD } from '@/lib/auth/passwords'
import { FIRST_ADMIN_EMAIL } from '@/lib/auth/sign-in-links'
import { saveAccount } from './actions'

export const metadata: Metadata = { title: 'Account' }

export default async function AccountPage(): Promise<ReactNode> {
  const { actor } = await pageContext()

  return (
    <div className="mx-auto max-w-md">
      <PageHeader title="Account" detail={`${actor.name} · ${actor.roles.join(', ')}`} />
      <AccountForm
        choosesEmail={actor.name === FIRST_ADMIN_EMAIL}
        mustConfirmPassword={actor.mustConfirmPassword}
        shortestPassword={SHORTEST_PASSWORD}
        save={saveAccount}
      />
    </div>
  )
}
