'use client'

import clsx from 'clsx'
import { KeyRound, LogOut, SunMoon, UserRound } from 'lucide-react'
import { signOut } from 'next-auth/react'
import Link from 'next/link'
import { usePathname } from 'next/navigation'
import type { ReactNode } from 'react'
import { Button, ButtonLink } from '@/components/ui/button'
import { Logo } from './logo'

const SECTIONS = [
  { href: '/runs', label: 'Runs' },
  { href: '/suites', label: 'Suites' },
  { href: '/agents', label: 'Agents' },
]

function toggleTheme(): void {
  const { dataset } = document.documentElement
  const current =
    dataset.theme ?? (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light')

  dataset.theme = current === 'dark' ? 'light' : 'dark'
  document.cookie = `trialgate-theme=${dataset.theme}; path=/; max-age=31536000; samesite=lax`
}

async function leave(): Promise<void> {
  await signOut({ redirect: false })
  location.assign('/sign-in')
}

export function TopBar({ email, hasPassword }: { email: string; hasPassword: boolean }): ReactNode {
  const path = usePathname()

  return (
    <header className="border-b bg-surface">
      <div className="mx-auto flex h-12 max-w-[1600px] items-center gap-1 px-4 sm:px-6">
        <Link
          href="/runs"
          aria-label="Trialgate"
          className="mr-1 flex items-center gap-2 font-semibold sm:mr-4"
        >
          <Logo />
          <span className="max-sm:hidden">Trialgate</span>
        </Link>

        <nav aria-label="Sections" className="mr-auto flex gap-0.5">
          {SECTIONS.map(({ href, label }) => (
            <Link
              key={href}
              href={href}
              aria-current={path.startsWith(href) ? 'page' : undefined}
              className={clsx(
                'rounded-md px-2.5 py-1 font-medium',
                path.startsWith(href) ? 'bg-raised' : 'text-muted hover:text-ink',
              )}
            >
              {label}
            </Link>
          ))}
        </nav>

        <ButtonLink href="/account" variant="quiet" icon={hasPassword ? UserRound : KeyRound}>
          <span className={clsx('max-sm:sr-only', !hasPassword && 'text-warn')}>
            {hasPassword ? email : 'Set a password'}
          </span>
        </ButtonLink>
        <Button variant="quiet" icon={SunMoon} label="Switch theme" onClick={toggleTheme} />
        <Button variant="quiet" icon={LogOut} label="Sign out" onClick={() => void leave()} />
      </div>
    </header>
  )
}
