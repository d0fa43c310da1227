import type { Metadata } from 'next'
import { redirect } from 'next/navigation'
import { createLoader, type SearchParams } from 'nuqs/server'
import type { ReactNode } from 'react'
import { rescore } from '@/app/(dashboard)/runs/actions'
import { load } from '@/app/_server/call'
import { pageContext } from '@/app/_server/session'
import { CompareScreen } from '@/components/compare/compare-screen'
import { COMPARE_PARAMS, compareUrl } from '@/components/compare/params'
import { can } from '@/lib/auth/permissions'
import { getRun } from '@/lib/operations/get-run'
import { listRuns } from '@/lib/operations/list-runs'

export const metadata: Metadata = { title: 'Compare' }

const RUNS_OFFERED = 100

export default async function ComparePage(props: {
  searchParams: Promise<SearchParams>
}): Promise<ReactNode> {
  const { actor } = await pageContext()
  const params = await createLoader(COMPARE_PARAMS)(props.searchParams)

  const candidate =
    params.candidate === null ? null : await load(getRun, { runId: params.candidate })
  if (params.base !== null) await load(getRun, { runId: params.base })
  const { runs } = await load(listRuns, {
    suiteName: candidate?.suite.name,
    pageSize: RUNS_OFFERED,
  })

  if (candidate && params.base === null) {
    const earlier = runs.filter(
      (run) => run.createdAt < candidate.createdAt && run.evidenceHash !== null,
    )
    const previous = earlier.find((run) => run.agent.name === candidate.agent.name) ?? earlier[0]
    const base = candidate.againstRunId ?? candidate.baselineRunId ?? previous?.id
    if (base !== undefined) redirect(compareUrl(base, candidate.id))
  }

  return <CompareScreen runs={runs} rescore={can(actor, 'run') ? rescore : null} />
}
