import type { ReactNode } from 'react'

/** `children` are the page's actions. */
export function PageHeader({
  title,
  detail,
  children,
}: {
  title: ReactNode
  detail?: ReactNode
  children?: ReactNode
}): ReactNode {
  return (
    <div className="mb-3 flex flex-wrap items-center gap-x-4 gap-y-2">
      <div className="min-w-0 flex-1 basis-72">
        <h1 className="text-lg font-semibold tracking-tight wrap-anywhere">{title}</h1>
        {detail && <div className="text-muted wrap-anywhere">{detail}</div>}
      </div>
      {children && (
        <div className="relative flex flex-wrap items-center gap-2 max-sm:w-full">{children}</div>
      )}
    </div>
  )
}
