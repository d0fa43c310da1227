import clsx from 'clsx'
import { Dot, type LucideIcon, Send, ShieldX } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { FoldedText } from '@/components/ui/folded-text'
import { TimeAgo } from '@/components/ui/time-ago'
import { visible } from '@/components/ui/visible'
import { counted } from '@/lib/common/format'
import type { Review } from '@/lib/operations/get-review'
import { trialUrl } from './params'
import { VERDICT_LOOKS } from './verdict-looks'

const PLAIN = { icon: Dot, text: 'text-muted' }

const LOOKS: Record<string, { icon: LucideIcon; text: string } | undefined> = {
  'release.open': { ...PLAIN, icon: Send },
  'release.attempt': { ...PLAIN, icon: Send },
  'verdict.approve': VERDICT_LOOKS.approve,
  'verdict.request_changes': VERDICT_LOOKS.request_changes,
  'verdict.reject': VERDICT_LOOKS.reject,
  'verdict.refuse': { icon: ShieldX, text: 'text-bad' },
}

export function ReleaseHistory({
  history: { entries, total },
}: Pick<Review, 'history'>): ReactNode {
  return (
    <ol aria-label="History" className="divide-y rounded-lg border">
      {entries.map(({ sequence, action, sentence, reason, attempt, at, runId, trialIds }) => {
        const { icon: Icon, text } = LOOKS[action] ?? PLAIN

        return (
          <li key={sequence} className="flex gap-2 px-3 py-1.5">
            <Icon size={14} className={clsx('mt-0.75 shrink-0', text)} />
            <div className="min-w-0 flex-1">
              <p className="flex flex-wrap justify-between gap-x-3 wrap-anywhere">
                {visible(sentence)}
                <span className="text-muted">
                  attempt {attempt}, <TimeAgo time={at} />
                </span>
              </p>
              <div className="text-muted">
                <FoldedText text={reason} lines={4} />
              </div>
              {trialIds.map((trialId, index) => (
                <Link
                  key={trialId}
                  href={trialUrl(runId, trialId)}
                  prefetch={false}
                  className="mr-3 inline-block text-accent hover:underline"
                >
                  Cited trial {index + 1}
                </Link>
              ))}
            </div>
          </li>
        )
      })}
      {total > entries.length && (
        <li className="px-3 py-1.5 text-muted">
          The audit log has {counted(total - entries.length, 'earlier event')}.
        </li>
      )}
    </ol>
  )
}
