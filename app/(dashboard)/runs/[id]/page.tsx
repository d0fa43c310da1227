import type { Metadata } from 'next'
import { redirect } from 'next/navigation'
import { createLoader, type SearchParams } from 'nuqs/server'
import type { ReactNode } from 'react'
import { submit } from '@/app/(dashboard)/releases/actions'
import { archive, probe, resume, stop } from '@/app/(dashboard)/runs/actions'
import { load } from '@/app/_server/call'
import { pageContext } from '@/app/_server/session'
import { GRID_PARAMS, gridInput } from '@/components/runs/params'
import { RunScreen } from '@/components/runs/run-screen'
import { can } from '@/lib/auth/permissions'
import { LIMITS } from '@/lib/common/limits'
import { getRun } from '@/lib/operations/get-run'
import { listRunCases } from '@/lib/operations/list-run-cases'

export const metadata: Metadata = { title: 'Run' }

type Props = { params: Promise<{ id: string }>; searchParams: Promise<SearchParams> }

export default async function RunPage({ params, searchParams }: Props): Promise<ReactNode> {
  const { actor } = await pageContext()
  const { id: runId } = await params
  const input = gridInput(runId, await createLoader(GRID_PARAMS)(searchParams))

  const stored = await load(getRun, { runId })
  if (stored.probeOfRunId !== null) {
    const trial = (await searchParams).trial
    redirect(
      `/runs/${stored.probeOfRunId}${typeof trial === 'string' ? `?trial=${encodeURIComponent(trial)}` : ''}`,
    )
  }

  const small = stored.trials.expected <= LIMITS.trialsCheckedOnView

  return (
    <RunScreen
      initialRun={small ? await load(getRun, { runId, verify: true }) : stored}
      initialGrid={{ input, data: await load(listRunCases, input) }}
      actions={can(actor, 'run') ? { stop, resume, archive, probe, submit } : null}
    />
  )
}
