import type { ReactNode } from 'react'

export function Facts({ children }: { children: ReactNode }): ReactNode {
  return <dl className="divide-y rounded-lg border tabular-nums">{children}</dl>
}

export function Fact({
  label,
  detail,
  children,
}: {
  label: ReactNode
  detail?: ReactNode
  children?: ReactNode
}): ReactNode {
  return (
    <div className="grid grid-cols-[auto_1fr] gap-x-3 px-3 py-2 wrap-anywhere">
      <dt className="text-muted">{label}</dt>
      <dd className="text-right font-medium">{children}</dd>
      {detail && <dd className="col-span-2 text-right text-xs text-muted">{detail}</dd>}
    </div>
  )
}
