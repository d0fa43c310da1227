import Link from 'next/link'
import type { ReactNode } from 'react'
import { GateBadge } from '@/components/ui/outcome'
import { Reference } from '@/components/ui/reference'
import { Cell, Row, ROW_LINK, Table } from '@/components/ui/table'
import { Tag } from '@/components/ui/tag'
import { TimeAgo } from '@/components/ui/time-ago'
import { visible } from '@/components/ui/visible'
import { listed } from '@/lib/gate/release-wording'
import type { ListedRelease } from '@/lib/operations/list-releases'
import { ReleaseBadge } from './release-badge'

const NARROW = '@max-xl:hidden'
const MEDIUM = '@max-5xl:hidden'

const COLUMNS = [
  { label: 'State', className: 'w-42' },
  { label: 'Agent' },
  { label: 'Suite', className: MEDIUM },
  { label: 'Gate', className: `w-35 ${MEDIUM}` },
  { label: 'Approved', className: `w-22 text-right ${NARROW}` },
  { label: 'Waiting for', className: NARROW },
  { label: 'Attempt', className: `w-20 text-right ${MEDIUM}` },
  { label: 'Submitted', className: `w-26 text-right ${NARROW}` },
]

function ReleaseRow({ release }: { release: ListedRelease }): ReactNode {
  const { id, state, agent, suite, gate, seats, missing, attempt, demo, submittedAt } = release
  const waitingFor = { awaiting_review: listed(missing), changes_requested: 'a new attempt' }

  return (
    <Row>
      <Cell>
        <ReleaseBadge state={state} />
      </Cell>
      <Cell>
        <Link href={`/releases/${id}`} prefetch={false} className={ROW_LINK}>
          <Reference of={agent} />
        </Link>{' '}
        {demo && <Tag>Demo</Tag>}
      </Cell>
      <Cell className={MEDIUM}>
        <Reference of={suite} />
      </Cell>
      <Cell className={MEDIUM}>
        <GateBadge result={gate.result} />
      </Cell>
      <Cell className={`text-right ${NARROW}`}>
        {seats - missing.length} of {seats}
      </Cell>
      <Cell className={`text-muted ${NARROW}`}>
        {(state === 'awaiting_review' || state === 'changes_requested') &&
          visible(waitingFor[state])}
      </Cell>
      <Cell className={`text-right ${MEDIUM}`}>{attempt}</Cell>
      <Cell className={`text-right text-muted ${NARROW}`}>
        <TimeAgo time={submittedAt} />
      </Cell>
    </Row>
  )
}

export function ReleasesTable({ releases }: { releases: readonly ListedRelease[] }): ReactNode {
  return (
    <div className="@container">
      <Table label="Releases" columns={COLUMNS}>
        {releases.map((release) => (
          <ReleaseRow key={release.id} release={release} />
        ))}
      </Table>
    </div>
  )
}
