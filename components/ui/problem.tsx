import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { visible } from './visible'

/** Shows an error's message, or nothing when there is none. */
export function Problem({ error }: { error: Error | string | null | undefined }): ReactNode {
  if (!error) return null

  return (
    <div role="alert" className="flex gap-2 rounded-md border border-bad/30 bg-bad/5 px-3 py-2">
      <TriangleAlert size={15} className="mt-0.5 shrink-0 text-bad" />
      <p className="min-w-0 whitespace-pre-wrap wrap-anywhere">
        {visible(typeof error === 'string' ? error : error.message)}
      </p>
    </div>
  )
}
