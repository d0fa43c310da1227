import type { Metadata } from 'next'
import { cookies } from 'next/headers'
import type { ReactNode } from 'react'
import { Providers } from '@/components/shell/providers'
import './globals.css'

export const metadata: Metadata = { title: { default: 'Trialgate', template: '%s · Trialgate' } }

export default async function RootLayout({
  children,
}: {
  children: ReactNode
}): Promise<ReactNode> {
  return (
    <html lang="en" data-theme={(await cookies()).get('trialgate-theme')?.value}>
      <body>
        <Providers>{children}</Providers>
      </body>
    </html>
  )
}
