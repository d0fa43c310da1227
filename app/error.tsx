'use client'

import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'

export default function ErrorPage({ retry }: { retry: () => void }): ReactNode {
  return (
    <EmptyState
      title="This page could not be loaded"
      action={<Button onClick={retry}>Try again</Button>}
    >
      The server may be down, or unable to reach its database. Its log says which.
    </EmptyState>
  )
}
