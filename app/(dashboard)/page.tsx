import type { Metadata } from 'next'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { load } from '@/app/_server/call'
import { AlertList } from '@/components/monitor/alert-list'
import { ReleasesTable } from '@/components/releases/releases-table'
import { RunsTable } from '@/components/runs/runs-table'
import { PageHeader } from '@/components/ui/page-header'
import { Section } from '@/components/ui/section'
import { getRegressionReport } from '@/lib/operations/get-regression-report'
import { listReleases } from '@/lib/operations/list-releases'
import { listRuns } from '@/lib/operations/list-runs'

export const metadata: Metadata = { title: 'Overview' }

const ROWS = 8

function More({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <Link href={href} className="self-start text-accent hover:underline">
      {children}
    </Link>
  )
}

export default async function OverviewPage(): Promise<ReactNode> {
  const { alerts, monitored } = await load(getRegressionReport, {})
  const { runs } = await load(listRuns, { pageSize: ROWS })
  const inbox = await load(listReleases, { inbox: true, pageSize: ROWS })
  const quiet =
    monitored > 0
      ? 'No alerts.'
      : 'An agent is monitored once its name has two finished runs on one suite.'

  return (
    <>
      <PageHeader title="Overview" detail="Whether your agents may ship, and on what evidence." />

      <div className="flex flex-col gap-6">
        {inbox.total > 0 && (
          <Section title="Waiting for your review">
            <ReleasesTable releases={inbox.releases} />
            <More href="/releases">All releases</More>
          </Section>
        )}

        <Section title="Regression alerts">
          {alerts.length > 0 ? (
            <AlertList alerts={alerts.slice(0, ROWS)} />
          ) : (
            <p className="text-muted">{quiet}</p>
          )}
          <More href="/regressions">The regression report</More>
        </Section>

        <Section title="Latest runs">
          {runs.length > 0 ? (
            <RunsTable runs={runs} />
          ) : (
            <p className="text-muted">No runs yet. Start one from the list of runs.</p>
          )}
          <More href="/runs">All runs</More>
        </Section>
      </div>
    </>
  )
}
