import clsx from 'clsx'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { compareUrl } from '@/components/compare/params'
import { FoldedText } from '@/components/ui/folded-text'
import { visible } from '@/components/ui/visible'
import { formatReference, listSome } from '@/lib/common/format'
import type { AttemptChanges as Changes } from '@/lib/releases/attempt-changes'
import type { Release } from '@/lib/releases/release-view'

const CASE_CHANGES = [
  ['newlyFailing', 'Newly failing'],
  ['noLongerFailing', 'No longer failing'],
  ['removed', 'No longer tested'],
] as const

function Change({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="grid gap-x-3 px-3 py-1.5 wrap-anywhere sm:grid-cols-[9rem_1fr]">
      <dt className="text-muted">{label}</dt>
      <dd className="min-w-0">{children}</dd>
    </div>
  )
}

const step = (before: string, after: string): string =>
  before === after ? `${after}, unchanged` : `${before} → ${after}`

export function AttemptChanges({
  changes,
  release,
}: {
  changes: Changes
  release: Release
}): ReactNode {
  const { objections, agentDiff, cases } = changes

  return (
    <dl className="divide-y rounded-lg border">
      {objections.map(({ reviewer, domain, reason }) => (
        <Change key={reviewer} label="Asked for">
          <FoldedText text={reason} lines={4} />
          <span className="text-xs text-muted">{visible(`${reviewer}, for ${domain}`)}</span>
        </Change>
      ))}
      <Change label="Agent">
        {step(changes.agent, formatReference(release.agent))}
        {agentDiff === null && <p className="text-muted">Too much changed to show here.</p>}
        {agentDiff && agentDiff.length > 0 && (
          <pre className="mt-1 overflow-hidden rounded-md bg-surface font-mono text-xs leading-5 whitespace-pre-wrap">
            {agentDiff.map((line, index) => (
              <span
                key={index}
                className={clsx(
                  'block px-2',
                  line[0] === '+' && 'bg-good/10',
                  line[0] === '-' && 'bg-bad/10',
                )}
              >
                {visible(line)}
              </span>
            ))}
          </pre>
        )}
      </Change>
      <Change label="Suite">{step(changes.suite, formatReference(release.suite))}</Change>
      {cases &&
        CASE_CHANGES.map(([key, label]) => (
          <Change key={key} label={label}>
            {visible(listSome(cases[key].caseIds, cases[key].count)) || 'None'}
          </Change>
        ))}
      <Change label="Run">
        {cases ? (
          <Link
            href={compareUrl(changes.runId, release.runId)}
            prefetch={false}
            className="text-accent hover:underline"
          >
            Compare it with attempt {changes.attempt}, case by case
          </Link>
        ) : (
          'The same run, with other scores or further trials.'
        )}
      </Change>
    </dl>
  )
}
