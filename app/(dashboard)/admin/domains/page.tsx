import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { load } from '@/app/_server/call'
import { RulesPanel } from '@/components/releases/rules-panel'
import { getReviewRules } from '@/lib/operations/review-rules'
import { saveAgent, saveDefaults, saveDomain, saveWebhook } from './actions'

export const metadata: Metadata = { title: 'Reviews' }

export default async function DomainsPage(): Promise<ReactNode> {
  return (
    <RulesPanel
      rules={await load(getReviewRules, {})}
      commands={{ saveDomain, saveDefaults, saveAgent, saveWebhook }}
    />
  )
}
