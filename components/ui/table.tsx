import clsx from 'clsx'
import type { ComponentProps, ReactNode } from 'react'

export type Column = { label: string; className?: string }

/** Columns keep the widths that they are given, and long text in them is cut. */
export function Table({
  label,
  columns,
  children,
}: {
  label: string
  columns: Column[]
  children: ReactNode
}): ReactNode {
  return (
    <div className="overflow-hidden rounded-lg border">
      <table aria-label={label} className="w-full table-fixed tabular-nums">
        <thead>
          <tr className="h-8 bg-surface text-left text-xs text-muted">
            {columns.map((column) => (
              <th
                key={column.label}
                scope="col"
                className={clsx('truncate px-3 font-medium', column.className)}
              >
                {column.label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  )
}

export function Row({ className, ...rest }: ComponentProps<'tr'>): ReactNode {
  return <tr className={clsx('relative h-8 border-t hover:bg-surface', className)} {...rest} />
}

export function Cell({ className, ...rest }: ComponentProps<'td'>): ReactNode {
  return <td className={clsx('truncate px-3', className)} {...rest} />
}

/** Makes a link cover its whole row. */
export const ROW_LINK = 'font-medium outline-offset-0 after:absolute after:inset-0'
