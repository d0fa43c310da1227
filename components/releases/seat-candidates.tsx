import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { visible } from '@/components/ui/visible'
import { listed } from '@/lib/gate/release-wording'

type Props = { candidates: readonly string[]; unfillable: boolean }

/** Who could fill an empty seat. */
export function SeatCandidates({ candidates, unfillable }: Props): ReactNode {
  const names = visible(listed(candidates))
  if (!unfillable) return <p className="text-muted">Open to {names}</p>

  return (
    <p className="flex gap-1.5 text-warn">
      <TriangleAlert size={14} className="mt-0.75 shrink-0" />
      <span>
        Nobody can fill this seat{candidates.length > 0 && `, as other seats need ${names}`}. An
        admin can assign it.
      </span>
    </p>
  )
}
