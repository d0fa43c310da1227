import { dump } from 'js-yaml'
import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { authorize, revoke } from '@/app/(dashboard)/agents/actions'
import { load } from '@/app/_server/call'
import { pageContext } from '@/app/_server/session'
import { AgentStanding } from '@/components/catalog/agent-standing'
import { VersionPage } from '@/components/catalog/version-page'
import { HistoryCharts } from '@/components/monitor/history-charts'
import { ButtonLink } from '@/components/ui/button'
import { FoldedText } from '@/components/ui/folded-text'
import { Section } from '@/components/ui/section'
import { can } from '@/lib/auth/permissions'
import { getAgent } from '@/lib/operations/get-agent'
import { getAgentHistory } from '@/lib/operations/get-agent-history'
import { listAgents } from '@/lib/operations/list-agents'
import { listRuns } from '@/lib/operations/list-runs'
import { isOutside } from '@/lib/suites/agent-schema'

export const metadata: Metadata = { title: 'Agent' }

type Props = { params: Promise<{ id: string }>; searchParams: Promise<{ suite?: string }> }

export default async function AgentPage({ params, searchParams }: Props): Promise<ReactNode> {
  const { actor } = await pageContext()
  const { id: agentId } = await params
  const agent = await load(getAgent, { agentId })
  const editable = 'model' in agent.definition && can(actor, 'register')

  return (
    <VersionPage
      kind="agent"
      entry={agent}
      description={agent.definition.description}
      versions={(await load(listAgents, { name: agent.name })).agents}
      runs={(await load(listRuns, { agentId, pageSize: 5 })).runs}
      canRun={can(actor, 'run')}
      aside={
        <AgentStanding
          agent={agent}
          actions={can(actor, 'authorize') ? { authorize, revoke } : null}
        />
      }
      actions={
        editable && (
          <>
            <ButtonLink href={`/agents/new?clone=${agentId}`}>Clone</ButtonLink>
            <ButtonLink href={`/agents/new?revise=${agentId}`}>New version</ButtonLink>
          </>
        )
      }
    >
      <HistoryCharts
        history={await load(getAgentHistory, {
          agentName: agent.name,
          suiteId: (await searchParams).suite,
        })}
      />
      <Section title="Definition">
        {isOutside(agent.definition) && (
          <p className="mb-2 text-sm text-muted">
            Trialgate cannot see inside this agent. Its version and revision are declared, not
            verified.
          </p>
        )}
        <div className="rounded-lg border bg-surface p-3">
          <FoldedText text={dump(agent.definition)} code lines={60} />
        </div>
      </Section>
    </VersionPage>
  )
}
