import type { ReactNode } from 'react'

/** `children` say how to fill the emptiness. */
export function EmptyState({
  title,
  action,
  children,
}: {
  title: string
  action?: ReactNode
  children: ReactNode
}): ReactNode {
  return (
    <div className="flex flex-col items-center gap-1 rounded-lg px-4 py-16 text-center">
      <h2 className="text-base font-semibold">{title}</h2>
      <p className="max-w-md text-muted">{children}</p>
      {action && <div className="mt-3">{action}</div>}
    </div>
  )
}
