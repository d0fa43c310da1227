import type { ReactNode } from 'react'

export function Skeleton({ rows }: { rows: number }): ReactNode {
  return (
    <output aria-label="Loading" className="flex flex-col gap-2 motion-safe:animate-pulse">
      <span className="mb-2 h-7 w-56 rounded-md bg-raised" />
      {Array.from({ length: rows }, (_, row) => (
        <span key={row} className="h-7 rounded-md bg-surface" />
      ))}
    </output>
  )
}
