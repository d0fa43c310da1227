import type { Metadata } from 'next'
import type { SearchParams } from 'nuqs/server'
import type { ReactNode } from 'react'
import { launch } from '@/app/(dashboard)/sweeps/actions'
import { load } from '@/app/_server/call'
import { pageContext } from '@/app/_server/session'
import { SweepForm } from '@/components/sweeps/sweep-form'
import { EmptyState } from '@/components/ui/empty-state'
import { can } from '@/lib/auth/permissions'
import { formatReference } from '@/lib/common/format'
import { getSweep } from '@/lib/operations/get-sweep'
import { listAgents } from '@/lib/operations/list-agents'
import { listSuites } from '@/lib/operations/list-suites'

export const metadata: Metadata = { title: 'New sweep' }

export default async function NewSweepPage(props: {
  searchParams: Promise<SearchParams>
}): Promise<ReactNode> {
  const { actor } = await pageContext()
  if (!can(actor, 'run')) {
    return (
      <EmptyState title="You cannot launch sweeps">
        Ask an admin for the researcher role.
      </EmptyState>
    )
  }

  const { from } = await props.searchParams
  const source = typeof from === 'string' ? await load(getSweep, { sweepId: from }) : null
  const cloned = source
    ? { ...source.request, title: source.title, notes: source.notes, weights: source.weights }
    : {}

  return (
    <SweepForm
      key={source?.id}
      suites={(await load(listSuites, {})).suites.map(formatReference)}
      agents={(await load(listAgents, {})).agents.map(formatReference)}
      cloned={cloned}
      launch={launch}
    />
  )
}
