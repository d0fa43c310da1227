import type { Metadata } from 'next'
import { createLoader, type SearchParams } from 'nuqs/server'
import type { ReactNode } from 'react'
import { load } from '@/app/_server/call'
import { pageContext } from '@/app/_server/session'
import { OwnWorld } from '@/components/catalog/own-world'
import { CASES_PARAMS } from '@/components/catalog/params'
import { SuiteCases } from '@/components/catalog/suite-cases'
import { SuiteSettings } from '@/components/catalog/suite-settings'
import { VersionPage } from '@/components/catalog/version-page'
import { can } from '@/lib/auth/permissions'
import { getSuite } from '@/lib/operations/get-suite'
import { listRuns } from '@/lib/operations/list-runs'
import { listSuites } from '@/lib/operations/list-suites'

export const metadata: Metadata = { title: 'Suite' }

type Props = { params: Promise<{ id: string }>; searchParams: Promise<SearchParams> }

export default async function SuitePage({ params, searchParams }: Props): Promise<ReactNode> {
  const { actor } = await pageContext()
  const { id: suiteId } = await params
  const suite = await load(getSuite, {
    suiteId,
    ...(await createLoader(CASES_PARAMS)(searchParams)),
  })

  return (
    <VersionPage
      kind="suite"
      entry={suite}
      description={suite.header.description}
      versions={(await load(listSuites, { name: suite.name })).suites}
      runs={(await load(listRuns, { suiteId, pageSize: 5 })).runs}
      canRun={can(actor, 'run')}
      aside={
        <>
          <OwnWorld header={suite.header} />
          <SuiteSettings header={suite.header} />
        </>
      }
    >
      <SuiteCases cases={suite.cases} total={suite.total} pageSize={suite.pageSize} />
    </VersionPage>
  )
}
