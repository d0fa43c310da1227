import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { load } from '@/app/_server/call'
import { ReviewHealth } from '@/components/releases/review-health'
import { getReviewHealth } from '@/lib/operations/get-review-health'

export const metadata: Metadata = { title: 'Review health' }

export default async function ReviewHealthPage(): Promise<ReactNode> {
  return <ReviewHealth health={await load(getReviewHealth, {})} />
}
