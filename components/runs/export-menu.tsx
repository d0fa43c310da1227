import { Download } from 'lucide-react'
import type { ReactNode } from 'react'
import { Popover } from '@/components/ui/popover'

/** Links to `base`/export/FORMAT for each format, by its label. */
export function ExportMenu({
  base,
  formats,
}: {
  base: string
  formats: Record<string, string>
}): ReactNode {
  return (
    <Popover label="Export" icon={Download}>
      {Object.entries(formats).map(([format, label]) => (
        <a
          key={format}
          href={`${base}/export/${format}`}
          download
          className="block rounded-md px-3 py-1.5 hover:bg-raised"
        >
          {label}
        </a>
      ))}
    </Popover>
  )
}
