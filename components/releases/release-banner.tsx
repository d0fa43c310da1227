import clsx from 'clsx'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { GateBadge } from '@/components/ui/outcome'
import { Reference } from '@/components/ui/reference'
import { visible } from '@/components/ui/visible'
import type { Release } from '@/lib/releases/release-view'
import { RELEASE_LOOKS } from './release-badge'

/** The answer in a sentence, above the gate's reasons. */
export function ReleaseBanner({ release }: { release: Release }): ReactNode {
  const { icon: Icon, text, tint } = RELEASE_LOOKS[release.state]

  return (
    <section aria-label="State" className={clsx('flex gap-2.5 rounded-lg px-3 py-2.5', tint)}>
      <Icon size={20} className={clsx('shrink-0', text)} />
      <div className="flex min-w-0 flex-col gap-1 wrap-anywhere">
        <p className="text-[0.9375rem] font-semibold">{visible(release.headline)}</p>
        <p>
          Gate: <GateBadge result={release.gate.result} /> {visible(release.gate.reasons.join(' '))}
          {release.override && (
            <strong className="font-semibold"> Its approvals are overrides.</strong>
          )}
        </p>
        {release.companions.map(({ runId, suite, gate }) => (
          <p key={runId}>
            <Link href={`/runs/${runId}`} prefetch={false} className="text-accent underline">
              Gate on <Reference of={suite} />
            </Link>
            : <GateBadge result={gate.result} /> {visible(gate.reasons.join(' '))}
          </p>
        ))}
      </div>
    </section>
  )
}
