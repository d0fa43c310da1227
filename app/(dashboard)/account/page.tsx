import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { load } from '@/app/_server/call'
import { pageContext } from '@/app/_server/session'
import { AccountForm } from '@/components/account/account-form'
import { NewToken } from '@/components/account/new-token'
import { TokenTable } from '@/components/account/token-table'
import { PageHeader } from '@/components/ui/page-header'
import { Section } from '@/components/ui/section'
import { visible } from '@/components/ui/visible'
import { SHORTEST_PASSWORD } from '@/lib/auth/passwords'
import { grantedTo } from '@/lib/auth/permissions'
import { FIRST_ADMIN_EMAIL } from '@/lib/auth/sign-in-links'
import { listTokens } from '@/lib/operations/list-tokens'
import { issue, revoke, saveAccount } from './actions'

export const metadata: Metadata = { title: 'Account' }

export default async function AccountPage(): Promise<ReactNode> {
  const { actor } = await pageContext()
  const { tokens } = await load(listTokens, { email: actor.name })
  const reviews = actor.domains.length > 0 ? ` · reviews ${actor.domains.join(', ')}` : ''

  return (
    <div className="mx-auto max-w-3xl">
      <PageHeader
        title="Account"
        detail={visible(`${actor.name} · ${actor.roles.join(', ')}${reviews}`)}
      />
      <div className="flex flex-col gap-8">
        <div className="max-w-sm">
          <AccountForm
            choosesEmail={actor.name === FIRST_ADMIN_EMAIL}
            mustConfirmPassword={actor.mustConfirmPassword}
            shortestPassword={SHORTEST_PASSWORD}
            save={saveAccount}
          />
        </div>

        <Section title="API tokens">
          <div className="flex items-center justify-between gap-4">
            <p className="text-muted">A script that holds one acts in your name.</p>
            <NewToken email={actor.name} scopes={grantedTo(actor.roles)} issue={issue} />
          </div>
          <TokenTable tokens={tokens} revoke={revoke} />
        </Section>
      </div>
    </div>
  )
}
