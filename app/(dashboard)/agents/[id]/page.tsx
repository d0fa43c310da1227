import { dump } from 'js-yaml'
import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { load } from '@/app/_server/call'
import { pageContext } from '@/app/_server/session'
import { VersionPage } from '@/components/catalog/version-page'
import { ButtonLink } from '@/components/ui/button'
import { FoldedText } from '@/components/ui/folded-text'
import { Section } from '@/components/ui/section'
import { can } from '@/lib/auth/permissions'
import { getAgent } from '@/lib/operations/get-agent'
import { listAgents } from '@/lib/operations/list-agents'
import { listRuns } from '@/lib/operations/list-runs'

export const metadata: Metadata = { title: 'Agent' }

export default async function AgentPage({
  params,
}: {
  params: Promise<{ id: string }>
}): Promise<ReactNode> {
  const { actor } = await pageContext()
  const { id: agentId } = await params
  const agent = await load(getAgent, { agentId })
  const editable = agent.definition.kind === 'model' && can(actor, 'register')

  return (
    <VersionPage
      kind="agent"
      entry={agent}
      description={agent.definition.description}
      versions={(await load(listAgents, { name: agent.name })).agents}
      runs={(await load(listRuns, { agentId, pageSize: 5 })).runs}
      canRun={can(actor, 'run')}
      actions={
        editable && (
          <>
            <ButtonLink href={`/agents/new?clone=${agentId}`}>Clone</ButtonLink>
            <ButtonLink href={`/agents/new?revise=${agentId}`}>New version</ButtonLink>
          </>
        )
      }
    >
      <Section title="Definition">
        <div className="rounded-lg border bg-surface p-3">
          <FoldedText text={dump(agent.definition)} code lines={60} />
        </div>
      </Section>
    </VersionPage>
  )
}
