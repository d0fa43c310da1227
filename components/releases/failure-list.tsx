import Link from 'next/link'
import type { ReactNode } from 'react'
import { Tag } from '@/components/ui/tag'
import { visible } from '@/components/ui/visible'
import { counted, formatCount } from '@/lib/common/format'
import type { ReleaseEvidence } from '@/lib/operations/get-release-evidence'
import type { DomainFailures } from '@/lib/releases/failures-by-domain'
import { trialUrl } from './params'

/** The trials that the reader's verdict will link to. Null for someone who can give none. */
export type Citing = { trialIds: string[]; toggle: (trialId: string) => void } | null

type GroupProps = { runId: string; failures: DomainFailures; mine: boolean; citing: Citing }

function DomainGroup({ runId, failures, mine, citing }: GroupProps): ReactNode {
  const { domain, failingCases, examples } = failures

  return (
    <section
      aria-label={`Failures in ${visible(domain)}`}
      className="overflow-hidden rounded-lg border"
    >
      <h3 className="flex items-center gap-2 bg-surface px-3 py-1.5 font-medium wrap-anywhere">
        {visible(domain)} {mine && <Tag>Yours</Tag>}
        <span className="ml-auto shrink-0 font-normal text-muted">
          {failingCases === 0 ? 'No failing case' : counted(failingCases, 'failing case')}
        </span>
      </h3>

      {examples.map(({ caseId, trials, trialId, finding }) => (
        <div key={caseId} className="flex items-start gap-3 border-t px-3 py-1.5">
          <p className="min-w-0 flex-1 wrap-anywhere">
            <Link
              href={trialUrl(runId, trialId)}
              target="_blank"
              prefetch={false}
              className="font-medium text-accent hover:underline"
            >
              {visible(caseId)}
            </Link>{' '}
            <span className="text-muted">in {counted(trials, 'trial')}.</span> {visible(finding)}
          </p>
          {citing && (
            <label className="flex shrink-0 cursor-pointer items-center gap-1.5 text-muted">
              <input
                type="checkbox"
                aria-label={`Cite ${visible(caseId)} in my verdict`}
                className="size-4 accent-accent"
                checked={citing.trialIds.includes(trialId)}
                onChange={() => citing.toggle(trialId)}
              />
              Cite
            </label>
          )}
        </div>
      ))}

      {failingCases > examples.length && (
        <Link
          href={`/runs/${runId}?${new URLSearchParams({ outcome: 'failed', search: domain }).toString()}`}
          prefetch={false}
          className="block border-t px-3 py-1.5 text-accent hover:underline"
        >
          See {formatCount(failingCases - examples.length)} more on the run
        </Link>
      )}
    </section>
  )
}

/** The reader's own domains come first, also when nothing failed in them. */
export function FailureList({
  evidence,
  myDomains,
  citing,
}: {
  evidence: ReleaseEvidence
  myDomains: string[]
  citing: Citing
}): ReactNode {
  const { runId, failures } = evidence
  if (failures.length === 0) return <p className="text-muted">No trial failed.</p>

  const mine = myDomains.map(
    (domain) =>
      failures.find((group) => group.domain === domain) ?? {
        domain,
        failingCases: 0,
        examples: [],
      },
  )
  const others = failures.filter(({ domain }) => !myDomains.includes(domain))

  return [...mine, ...others].map((group, index) => (
    <DomainGroup
      key={group.domain}
      runId={runId}
      failures={group}
      mine={index < mine.length}
      citing={citing}
    />
  ))
}
