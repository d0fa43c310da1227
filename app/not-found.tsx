import type { ReactNode } from 'react'
import { ButtonLink } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'

export default function NotFound(): ReactNode {
  return (
    <EmptyState
      title="There is nothing at this address"
      action={<ButtonLink href="/runs">Go to the runs</ButtonLink>}
    >
      Check the link. It may belong to another installation.
    </EmptyState>
  )
}
