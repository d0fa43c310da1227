import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { assign, decide } from '@/app/(dashboard)/releases/actions'
import { load } from '@/app/_server/call'
import { pageContext } from '@/app/_server/session'
import { ReleaseScreen } from '@/components/releases/release-screen'
import { can } from '@/lib/auth/permissions'
import { getReleaseEvidence } from '@/lib/operations/get-release-evidence'
import { getReview } from '@/lib/operations/get-review'

export const metadata: Metadata = { title: 'Release' }

type Props = { params: Promise<{ id: string }> }

export default async function ReleasePage({ params }: Props): Promise<ReactNode> {
  const { actor } = await pageContext()
  const input = { releaseId: (await params).id }

  return (
    <ReleaseScreen
      initial={{ input, data: await load(getReview, { ...input, verify: true }) }}
      initialEvidence={{ input, data: await load(getReleaseEvidence, input) }}
      decide={decide}
      assign={can(actor, 'administer') ? assign : null}
    />
  )
}
