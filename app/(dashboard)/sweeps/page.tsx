import type { Metadata } from 'next'
import { createLoader, type SearchParams } from 'nuqs/server'
import type { ReactNode } from 'react'
import { load } from '@/app/_server/call'
import { pageContext } from '@/app/_server/session'
import { SWEEPS_PARAMS, sweepsInput } from '@/components/sweeps/params'
import { SweepsList } from '@/components/sweeps/sweeps-list'
import { can } from '@/lib/auth/permissions'
import { listSweeps } from '@/lib/operations/list-sweeps'

export const metadata: Metadata = { title: 'Sweeps' }

export default async function SweepsPage(props: {
  searchParams: Promise<SearchParams>
}): Promise<ReactNode> {
  const { actor } = await pageContext()
  const input = sweepsInput(await createLoader(SWEEPS_PARAMS)(props.searchParams))

  return (
    <SweepsList
      initial={{ input, data: await load(listSweeps, input) }}
      canRun={can(actor, 'run')}
    />
  )
}
