import type { Metadata } from 'next'
import { createLoader, type SearchParams } from 'nuqs/server'
import type { ReactNode } from 'react'
import { load } from '@/app/_server/call'
import { pageContext } from '@/app/_server/session'
import { RELEASES_PARAMS, releasesInput } from '@/components/releases/params'
import { ReleasesList } from '@/components/releases/releases-list'
import { can } from '@/lib/auth/permissions'
import { listReleaseDomains } from '@/lib/operations/list-release-domains'
import { listReleases } from '@/lib/operations/list-releases'

export const metadata: Metadata = { title: 'Releases' }

type Props = { searchParams: Promise<SearchParams> }

export default async function ReleasesPage({ searchParams }: Props): Promise<ReactNode> {
  const input = releasesInput(await createLoader(RELEASES_PARAMS)(searchParams))

  return (
    <ReleasesList
      initial={{ input, data: await load(listReleases, input) }}
      domains={(await load(listReleaseDomains, {})).domains}
      isReviewer={can((await pageContext()).actor, 'approve')}
    />
  )
}
