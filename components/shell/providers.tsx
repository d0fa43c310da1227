'use client'

import { QueryClient, QueryClientProvider } from '@tanstack/react-query'
import { NuqsAdapter } from 'nuqs/adapters/next/app'
import { type ReactNode, useState } from 'react'

// Nothing is cached once it leaves the screen, so an old result is never shown as the current one.
// The server is often this very machine, so being offline is no reason to wait.
const defaultOptions = {
  queries: { gcTime: 0, staleTime: 500, retry: false, networkMode: 'always' },
  mutations: { networkMode: 'always' },
} as const

export function Providers({ children }: { children: ReactNode }): ReactNode {
  const [client] = useState(() => new QueryClient({ defaultOptions }))

  return (
    <QueryClientProvider client={client}>
      <NuqsAdapter>{children}</NuqsAdapter>
    </QueryClientProvider>
  )
}
