import type { ReactNode } from 'react'

export function Logo(): ReactNode {
  return <span aria-hidden className="size-5 shrink-0 bg-[url(/icon.svg)] bg-cover" />
}
