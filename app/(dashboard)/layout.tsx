import type { ReactNode } from 'react'
import { pageContext } from '@/app/_server/session'
import { TopBar } from '@/components/shell/top-bar'
import { can } from '@/lib/auth/permissions'

export default async function DashboardLayout({
  children,
}: {
  children: ReactNode
}): Promise<ReactNode> {
  const { actor } = await pageContext()

  return (
    <>
      <TopBar
        email={actor.name}
        hasCredentials={actor.hasCredentials}
        isAdmin={can(actor, 'administer')}
      />
      <main className="mx-auto max-w-[1600px] px-4 py-4 sm:px-6">{children}</main>
    </>
  )
}
