import type { ReactNode } from 'react'

/** A suite or an agent as name@version, with the version subdued. */
export function Reference({
  of: { name, version },
}: {
  of: { name: string; version: string }
}): ReactNode {
  return (
    <>
      {name}
      <span className="font-normal text-muted">@{version}</span>
    </>
  )
}
