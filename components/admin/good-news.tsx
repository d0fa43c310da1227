import { Check } from 'lucide-react'
import type { ReactNode } from 'react'

/** Good news from a check, where `Problem` gives the bad. */
export function GoodNews({ children }: { children: ReactNode }): ReactNode {
  return (
    <output className="flex gap-2 rounded-md border border-good/30 bg-good/5 px-3 py-2">
      <Check size={15} className="mt-0.5 shrink-0 text-good" />
      <span className="min-w-0 wrap-anywhere">{children}</span>
    </output>
  )
}
