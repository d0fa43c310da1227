import type { ReactNode } from 'react'
import { EmptyState } from '@/components/ui/empty-state'
import { PageHeader } from '@/components/ui/page-header'
import { Section } from '@/components/ui/section'
import { Cell, Row, Table } from '@/components/ui/table'
import { visible } from '@/components/ui/visible'
import { counted, formatCount } from '@/lib/common/format'
import { describeApprovalRate } from '@/lib/gate/release-wording'
import type { getReviewHealth, VerdictCounts } from '@/lib/operations/get-review-health'
import type { OutputOf } from '@/lib/operations/operation'

const DETAIL = 'text-right max-sm:hidden'

type CountsProps<Counts> = {
  first: string
  last: string
  rows: Counts[]
  lastOf: (row: Counts) => number
}

function CountsTable<Counts extends VerdictCounts>({
  first,
  last,
  rows,
  lastOf,
}: CountsProps<Counts>): ReactNode {
  const columns = [
    { label: first },
    { label: 'Approval rate', className: 'w-32 text-right sm:w-44' },
    ...['Overrides', 'Sent back', 'Rejected'].map((label) => ({
      label,
      className: `w-24 ${DETAIL}`,
    })),
    { label: last, className: 'w-19 text-right' },
  ]

  return (
    <Table label={`By ${first.toLowerCase()}`} columns={columns}>
      {rows.map((row) => (
        <Row key={row.name}>
          <Cell className="font-medium" title={visible(row.name)}>
            {visible(row.name)}
          </Cell>
          <Cell className="text-right">{describeApprovalRate(row)}</Cell>
          <Cell className={DETAIL}>{formatCount(row.overrides)}</Cell>
          <Cell className={DETAIL}>{formatCount(row.changeRequests)}</Cell>
          <Cell className={DETAIL}>{formatCount(row.rejections)}</Cell>
          <Cell className="text-right">{formatCount(lastOf(row))}</Cell>
        </Row>
      ))}
    </Table>
  )
}

export function ReviewHealth({ health }: { health: OutputOf<typeof getReviewHealth> }): ReactNode {
  const underReview = `${counted(health.underReview, 'release')} under review`
  const figures = [
    ['Review records written', health.recordsWritten, 'replaced ones included'],
    ['Required reviews missing', health.requiredMissing, `in ${underReview}`],
    ['Partly reviewed and not ready', health.partlyReviewed, `of ${underReview}`],
  ] as const

  return (
    <div className="mx-auto max-w-5xl">
      <PageHeader
        title="Review health"
        detail={`Rates count each reviewer's last verdict on each attempt.${health.includesDemo ? " The demo's releases count until it is archived." : ''}`}
      />

      {health.domains.length === 0 ? (
        <EmptyState title="No reviews yet">
          Open a finished run, and choose Request review.
        </EmptyState>
      ) : (
        <div className="flex flex-col gap-5">
          <dl className="grid gap-2 sm:grid-cols-3">
            {figures.map(([label, count, detail]) => (
              <div key={label} className="rounded-lg border px-3 py-2">
                <dt className="text-muted">{label}</dt>
                <dd>
                  <span className="text-2xl font-semibold tabular-nums">{formatCount(count)}</span>{' '}
                  <span className="text-xs text-muted">{detail}</span>
                </dd>
              </div>
            ))}
          </dl>
          <Section title="By domain">
            <CountsTable
              first="Domain"
              last="Missing"
              rows={health.domains}
              lastOf={(row) => row.missing}
            />
          </Section>
          <Section title="By reviewer">
            <CountsTable
              first="Reviewer"
              last="Credit"
              rows={health.reviewers}
              lastOf={(row) => row.credit}
            />
            <p className="text-xs text-muted">
              Credit is one for each approval that was not withdrawn or voided. A change request
              earns none.
            </p>
          </Section>
        </div>
      )}
    </div>
  )
}
