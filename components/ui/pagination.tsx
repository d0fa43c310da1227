import { ChevronLeft, ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { counted, formatCount } from '@/lib/common/format'
import { Button } from './button'

type Props = {
  noun: string
  page: number
  pageSize: number
  total: number
  onChange: (page: number) => void
}

export function Pagination({ noun, page, pageSize, total, onChange }: Props): ReactNode {
  const pages = Math.max(1, Math.ceil(total / pageSize))
  if (pages === 1 && page === 1)
    return <span className="ml-auto text-muted">{counted(total, noun)}</span>

  const first = Math.min(total, (page - 1) * pageSize + 1)
  const last = Math.min(total, page * pageSize)

  return (
    <nav aria-label="Pages" className="ml-auto flex items-center gap-1 text-muted tabular-nums">
      <span className="mr-1">
        {formatCount(first)}–{formatCount(last)} of {counted(total, noun)}
      </span>
      <Button
        variant="quiet"
        icon={ChevronLeft}
        label="Previous page"
        disabled={page <= 1}
        onClick={() => onChange(Math.min(pages, page - 1))}
      />
      <Button
        variant="quiet"
        icon={ChevronRight}
        label="Next page"
        disabled={page >= pages}
        onClick={() => onChange(page + 1)}
      />
    </nav>
  )
}
