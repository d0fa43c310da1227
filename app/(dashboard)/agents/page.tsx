import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { load } from '@/app/_server/call'
import { pageContext } from '@/app/_server/session'
import { CatalogTable } from '@/components/catalog/catalog-table'
import { UploadForm } from '@/components/catalog/upload-form'
import { ButtonLink } from '@/components/ui/button'
import { PageHeader } from '@/components/ui/page-header'
import { can } from '@/lib/auth/permissions'
import { listAgents } from '@/lib/operations/list-agents'
import { uploadAgent } from './actions'

export const metadata: Metadata = { title: 'Agents' }

export default async function AgentsPage(): Promise<ReactNode> {
  const { actor } = await pageContext()
  const { agents } = await load(listAgents, {})

  return (
    <>
      <PageHeader title="Agents" detail="What is under test. A version never changes.">
        {can(actor, 'register') && (
          <>
            <UploadForm kind="agent" upload={uploadAgent} />
            <ButtonLink href="/agents/new?kind=team">New team</ButtonLink>
            <ButtonLink href="/agents/new" variant="primary">
              New agent
            </ButtonLink>
          </>
        )}
      </PageHeader>
      <CatalogTable
        kind="agent"
        entries={agents.map((agent) => ({ ...agent, facts: agent.model ?? agent.kind }))}
      />
    </>
  )
}
