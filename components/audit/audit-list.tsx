import Link from 'next/link'
import type { ReactNode } from 'react'
import { FoldedText } from '@/components/ui/folded-text'
import { TimeAgo } from '@/components/ui/time-ago'
import { visible } from '@/components/ui/visible'
import type { AuditEvent } from '@/lib/operations/page-audit'

const LINK = 'text-accent hover:underline'

function describeValue(value: unknown): string {
  if (Array.isArray(value)) return value.map(describeValue).join(', ') || 'none'
  return typeof value === 'string' ? value : (JSON.stringify(value ?? undefined) ?? 'none')
}

function describeDetails(details: AuditEvent['details']): string {
  return Object.entries(details)
    .map(([key, value]) => `${key}: ${describeValue(value)}`)
    .join(' · ')
}

/** Events, one to a line where there is room. `linked` adds a link to each one's run or release. */
export function AuditList({
  events,
  linked = false,
}: {
  events: readonly AuditEvent[]
  linked?: boolean
}): ReactNode {
  return (
    <ol aria-label="Audit events" className="@container divide-y rounded-lg border">
      {events.map(({ sequence, at, actor, action, subject, runId, releaseId, details }) => (
        <li
          key={sequence}
          className="grid grid-cols-[1fr_auto] gap-x-3 px-3 py-1.5 wrap-anywhere @3xl:grid-cols-[11rem_16rem_1fr_auto]"
        >
          <span className="font-medium">{visible(action)}</span>
          <span className="text-right whitespace-nowrap text-muted tabular-nums @3xl:order-last">
            <TimeAgo time={at} /> · #{sequence}
          </span>
          <span className="col-span-2 @3xl:col-span-1">
            <span className="text-muted">by</span> {visible(actor)}
          </span>
          <div className="col-span-2 flex min-w-0 flex-wrap gap-x-3 @3xl:col-span-1">
            {subject !== null && <span>{visible(subject)}</span>}
            {linked && runId !== null && (
              <Link href={`/runs/${runId}`} prefetch={false} className={LINK}>
                {runId}
              </Link>
            )}
            {linked && releaseId !== null && (
              <Link href={`/releases/${releaseId}`} prefetch={false} className={LINK}>
                {releaseId}
              </Link>
            )}
            <div className="min-w-0 text-muted">
              <FoldedText text={describeDetails(details)} lines={3} />
            </div>
          </div>
        </li>
      ))}
    </ol>
  )
}
