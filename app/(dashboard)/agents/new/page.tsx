import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { saveAgent } from '@/app/(dashboard)/agents/actions'
import { load } from '@/app/_server/call'
import { pageContext } from '@/app/_server/session'
import { AgentForm } from '@/components/catalog/agent-form'
import {
  type AgentFields,
  BLANK_AGENT,
  BLANK_TEAM,
  fieldsOf,
  nextVersion,
} from '@/components/catalog/agent-fields'
import { EmptyState } from '@/components/ui/empty-state'
import { can } from '@/lib/auth/permissions'
import { formatReference } from '@/lib/common/format'
import { getAgent } from '@/lib/operations/get-agent'
import { listAgents } from '@/lib/operations/list-agents'
import { listProviders } from '@/lib/operations/list-providers'

export const metadata: Metadata = { title: 'New agent' }

type Props = { searchParams: Promise<{ clone?: string; revise?: string; kind?: string }> }

export default async function NewAgentPage({ searchParams }: Props): Promise<ReactNode> {
  const { actor } = await pageContext()
  if (!can(actor, 'register')) {
    return (
      <EmptyState title="You cannot add agents">Ask an admin for the researcher role.</EmptyState>
    )
  }

  const listed = await load(listProviders, {})
  const providers = new Map(listed.providers.map(({ name, settings }) => [name, settings]))
  const form = (title: string, initial: AgentFields): ReactNode => (
    <AgentForm title={title} initial={initial} providers={providers} save={saveAgent} />
  )

  const { clone, revise, kind } = await searchParams
  const agentId = revise ?? clone
  if (agentId === undefined) {
    return kind === 'team' ? form('New team', BLANK_TEAM) : form('New agent', BLANK_AGENT)
  }

  const source = await load(getAgent, { agentId })
  if (source.definition.kind !== 'model' && source.definition.kind !== 'team') notFound()
  const fields = fieldsOf(source.definition, providers)

  if (revise === undefined) {
    const initial = { ...fields, name: `${source.name}-copy`, version: BLANK_AGENT.version }
    return form(`Clone ${formatReference(source)}`, initial)
  }

  const [highest] = (await load(listAgents, { name: source.name })).agents
  const initial = {
    ...fields,
    version: highest && !highest.draft ? nextVersion(highest.version) : BLANK_AGENT.version,
  }
  return form(`New version of ${source.name}`, initial)
}
