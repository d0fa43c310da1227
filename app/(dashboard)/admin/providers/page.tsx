import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { allow, remove, save, test } from '@/app/(dashboard)/admin/actions'
import { load } from '@/app/_server/call'
import { ProvidersPanel } from '@/components/admin/providers-panel'
import { listProviders } from '@/lib/operations/list-providers'

export const metadata: Metadata = { title: 'Providers' }

export default async function ProvidersPage(): Promise<ReactNode> {
  const { providers } = await load(listProviders, {})
  return <ProvidersPanel providers={providers} commands={{ save, remove, test, allow }} />
}
