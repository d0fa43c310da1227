import type { ReactNode } from 'react'

export function Tag({ children }: { children: ReactNode }): ReactNode {
  return (
    <span className="inline-flex h-5 shrink-0 items-center rounded border px-1.5 align-top text-xs font-normal whitespace-nowrap text-muted">
      {children}
    </span>
  )
}
