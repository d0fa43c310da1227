import type { ReactNode } from 'react'
import { counted, formatCount } from '@/lib/common/format'
import type { AuditPage } from '@/lib/operations/page-audit'
import { AuditList } from './audit-list'

/** What `getAuditTrail` gives for a run or a release. It starts folded. */
export function AuditTrail({ trail: { events, total } }: { trail: AuditPage }): ReactNode {
  return (
    <details className="min-w-0">
      <summary className="cursor-pointer font-semibold">
        Audit trail <span className="font-normal text-muted">· {counted(total, 'event')}</span>
      </summary>
      <div className="mt-2 flex flex-col gap-2">
        {total === 0 ? (
          <p className="text-muted">Nothing has been recorded yet.</p>
        ) : (
          <AuditList events={events} />
        )}
        {total > events.length && (
          <p className="text-muted">
            These are the latest {formatCount(events.length)}. An admin can search them all.
          </p>
        )}
      </div>
    </details>
  )
}
