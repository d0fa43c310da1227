import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { load } from '@/app/_server/call'
import { pageContext } from '@/app/_server/session'
import { CatalogTable } from '@/components/catalog/catalog-table'
import { PeerReadForm } from '@/components/catalog/peerread-form'
import { UploadForm } from '@/components/catalog/upload-form'
import { PageHeader } from '@/components/ui/page-header'
import { can } from '@/lib/auth/permissions'
import { counted } from '@/lib/common/format'
import { listSuites } from '@/lib/operations/list-suites'
import { importPapers, uploadSuite } from './actions'

export const metadata: Metadata = { title: 'Suites' }

export default async function SuitesPage(): Promise<ReactNode> {
  const { actor } = await pageContext()
  const { suites } = await load(listSuites, {})

  return (
    <>
      <PageHeader title="Suites" detail="Cases, their expectations, and the tools of their world.">
        {can(actor, 'register') && (
          <>
            <PeerReadForm step={importPapers} mayReadServer={can(actor, 'administer')} />
            <UploadForm kind="suite" upload={uploadSuite} />
          </>
        )}
      </PageHeader>
      <CatalogTable
        kind="suite"
        entries={suites.map((suite) => ({
          ...suite,
          facts: `${counted(suite.cases, 'case')} × ${counted(suite.repeats, 'repeat')}`,
        }))}
      />
    </>
  )
}
