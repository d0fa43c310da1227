'use client'

import { FileBadge, ListChecks } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { type Preloaded, useOperation } from '@/components/data/use-operation'
import { buttonClass, ButtonLink } from '@/components/ui/button'
import { Fact, Facts } from '@/components/ui/facts'
import { FoldedText } from '@/components/ui/folded-text'
import { PageHeader } from '@/components/ui/page-header'
import { Problem } from '@/components/ui/problem'
import { Reference } from '@/components/ui/reference'
import { Section } from '@/components/ui/section'
import { Skeleton } from '@/components/ui/skeleton'
import { Tag } from '@/components/ui/tag'
import { TimeAgo } from '@/components/ui/time-ago'
import { visible } from '@/components/ui/visible'
import type { ReleaseEvidence } from '@/lib/operations/get-release-evidence'
import type { Review } from '@/lib/operations/get-review'
import type { Release } from '@/lib/releases/release-view'
import { AttemptChanges } from './attempt-changes'
import { type Citing, FailureList } from './failure-list'
import { POLL_MS } from './params'
import { ReleaseBanner } from './release-banner'
import { ReleaseHistory } from './release-history'
import { type Assign, SeatList } from './seat-list'
import { type Decide, VerdictForm } from './verdict-form'

type Props = {
  initial: Preloaded<'getReview'>
  initialEvidence: Preloaded<'getReleaseEvidence'>
  decide: Decide
  assign: Assign | null
}

/** Changes whenever the evidence on the page must be read again. */
const revisionOf = ({ attempt, evidenceHash, gate }: Release): string =>
  JSON.stringify([attempt, evidenceHash, gate])

function Header({ release }: { release: Release }): ReactNode {
  const { id, agent, suite, attempt, demo, state, runId, submittedBy, submittedAt } = release

  return (
    <PageHeader
      title={
        <>
          Release of <Reference of={agent} /> on <Reference of={suite} />
        </>
      }
      detail={
        <>
          {demo && <Tag>Demo</Tag>} <span className="font-mono text-xs">{id}</span> · Attempt{' '}
          {attempt}, from {visible(submittedBy)}, <TimeAgo time={submittedAt} />
        </>
      }
    >
      <ButtonLink href={`/runs/${runId}`} icon={ListChecks}>
        Open the run
      </ButtonLink>
      {state === 'ready' && !demo && (
        <a href={`/releases/${id}/attestation`} download className={buttonClass('primary')}>
          <FileBadge size={15} />
          Attestation
        </a>
      )}
    </PageHeader>
  )
}

function Evidence({
  review,
  evidence,
  citing,
}: {
  review: Review
  evidence: ReleaseEvidence
  citing: Citing
}): ReactNode {
  return (
    <>
      <Section title="Failures">
        <FailureList evidence={evidence} myDomains={review.mine?.domains ?? []} citing={citing} />
      </Section>
      {evidence.changes && (
        <Section title={`Since attempt ${evidence.changes.attempt}`}>
          <AttemptChanges changes={evidence.changes} release={review.release} />
        </Section>
      )}
      <Section title="The run">
        <Facts>
          {evidence.facts.map(([label, value]) => (
            <Fact key={label} label={label}>
              {value}
            </Fact>
          ))}
        </Facts>
      </Section>
    </>
  )
}

export function ReleaseScreen({ initial, initialEvidence, decide, assign }: Props): ReactNode {
  const query = useOperation('getReview', initial.input, {
    preloaded: initial,
    pollEvery: () => POLL_MS,
  })
  const review = query.data ?? initial.data
  const { release, mine } = review

  const revision = revisionOf(release)
  const evidence = useOperation('getReleaseEvidence', initialEvidence.input, {
    revision,
    preloaded: revision === revisionOf(initial.data.release) ? initialEvidence : undefined,
  })

  const [cited, setCited] = useState({ revision, trialIds: [] as string[] })
  const trialIds = cited.revision === revision ? cited.trialIds : []
  const cite = (ids: string[]): void => setCited({ revision, trialIds: ids })
  const toggle = (id: string): void =>
    cite(trialIds.includes(id) ? trialIds.filter((other) => other !== id) : [...trialIds, id])

  return (
    <div className="mx-auto max-w-6xl">
      <Header release={release} />
      <div className="mb-4 flex flex-col gap-2">
        <Problem error={query.error ?? evidence.error} />
        <ReleaseBanner release={release} />
      </div>

      <div className="grid grid-cols-1 items-start gap-x-6 gap-y-4 lg:grid-cols-[1fr_22rem] lg:grid-rows-[auto_1fr]">
        <div className="flex min-w-0 flex-col gap-4">
          {review.note && (
            <Section title="Note">
              <FoldedText text={review.note} lines={6} />
            </Section>
          )}
          {evidence.isPending && <Skeleton rows={4} />}
          {evidence.data && (
            <Evidence
              review={review}
              evidence={evidence.data}
              citing={mine?.allowed.length ? { trialIds, toggle } : null}
            />
          )}
        </div>

        <div className="flex flex-col gap-4 lg:row-span-2">
          {mine && (
            <Section title="Your verdict">
              <VerdictForm
                release={release}
                mine={mine}
                trialIds={trialIds}
                decide={decide}
                onDone={() => cite([])}
              />
            </Section>
          )}
          <Section title="Required reviews">
            <SeatList review={review} assign={assign} />
          </Section>
        </div>

        <Section title="History">
          <ReleaseHistory history={review.history} />
        </Section>
      </div>
    </div>
  )
}
