import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { load } from '@/app/_server/call'
import { AlertList } from '@/components/monitor/alert-list'
import { EmptyState } from '@/components/ui/empty-state'
import { PageHeader } from '@/components/ui/page-header'
import { getRegressionReport } from '@/lib/operations/get-regression-report'

export const metadata: Metadata = { title: 'Regressions' }

export default async function RegressionsPage(): Promise<ReactNode> {
  const { alerts, monitored } = await load(getRegressionReport, {})

  return (
    <>
      <PageHeader
        title="Regression report"
        detail="An alert stands while an agent's pass rate is over 5 points below its earlier median, or a case failed in two of its last three runs."
      />
      {alerts.length > 0 ? (
        <AlertList alerts={alerts} detailed />
      ) : (
        <EmptyState title={monitored > 0 ? 'No alerts' : 'Nothing is monitored yet'}>
          An agent is monitored once its name has two finished runs on one suite.
        </EmptyState>
      )}
    </>
  )
}
