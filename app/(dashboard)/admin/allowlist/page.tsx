import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { allow, tryOut } from '@/app/(dashboard)/admin/actions'
import { load } from '@/app/_server/call'
import { AllowlistPanel } from '@/components/admin/allowlist-panel'
import { getAllowlist } from '@/lib/operations/get-allowlist'

export const metadata: Metadata = { title: 'Allowlist' }

export default async function AllowlistPage(): Promise<ReactNode> {
  return <AllowlistPanel {...await load(getAllowlist, {})} allow={allow} tryOut={tryOut} />
}
