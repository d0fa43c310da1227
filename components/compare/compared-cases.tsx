import clsx from 'clsx'
import type { ReactNode } from 'react'
import type { QueryOutput } from '@/components/data/use-operation'
import { EmptyState } from '@/components/ui/empty-state'
import { FilterSelect, SearchBox } from '@/components/ui/filters'
import { OUTCOME_LOOKS } from '@/components/ui/outcome'
import { Pagination } from '@/components/ui/pagination'
import { Cell, Row, ROW_LINK, Table } from '@/components/ui/table'
import { capitalised, formatCount } from '@/lib/common/format'
import { CASE_FILTERS, type CompareParams, type SetCompareParams } from './params'

type Page = QueryOutput<'listComparedCases'>
type Counts = Page['cases'][number]['base']

const COLUMNS = [
  { label: 'Case' },
  { label: 'Base', className: 'w-22' },
  { label: 'Candidate', className: 'w-22' },
  { label: 'Change', className: 'w-24 max-sm:hidden' },
]

function Passes({ counts: { passed, failed, repeats } }: { counts: Counts }): ReactNode {
  const outcome = failed > 0 ? 'failed' : passed === repeats ? 'passed' : 'unscored'
  const { icon: Icon, text } = OUTCOME_LOOKS[outcome]

  return (
    <span className={clsx('flex items-center gap-1', text)}>
      <Icon size={13} />
      {passed} of {repeats}
    </span>
  )
}

export function ComparedCases({
  page,
  params,
  setParams,
}: {
  page: Page
  params: CompareParams
  setParams: SetCompareParams
}): ReactNode {
  const filter: SetCompareParams = (changes) => setParams({ page: 1, ...changes })

  return (
    <section aria-label="Cases" className="flex min-w-0 flex-col gap-2">
      <div className="flex flex-wrap items-center gap-2">
        <SearchBox
          label="Search ids"
          value={params.search}
          onChange={(search) => filter({ search })}
        />
        <FilterSelect
          label="Change"
          all="All cases"
          value={params.group}
          options={CASE_FILTERS.map(
            (group) =>
              [group, `${capitalised(group)} (${formatCount(page.counts[group])})`] as const,
          )}
          onChange={(group) => filter({ group })}
        />
        <Pagination
          noun="case"
          page={params.page}
          pageSize={page.pageSize}
          total={page.total}
          onChange={(next) => filter({ page: next })}
        />
      </div>

      {page.cases.length === 0 ? (
        <EmptyState title="No case fits these filters">
          Choose All cases, and clear the search.
        </EmptyState>
      ) : (
        <Table label="Repeats passed in each run" columns={COLUMNS}>
          {page.cases.map(({ id, group, base, candidate }) => (
            <Row key={id} className={clsx(id === params.case && 'bg-raised')}>
              <Cell title={id}>
                <button
                  type="button"
                  className={clsx(ROW_LINK, 'max-w-full cursor-pointer truncate align-top')}
                  onClick={() => setParams({ case: id })}
                >
                  {id}
                </button>
              </Cell>
              <Cell>
                <Passes counts={base} />
              </Cell>
              <Cell>
                <Passes counts={candidate} />
              </Cell>
              <Cell className="text-muted max-sm:hidden">{group}</Cell>
            </Row>
          ))}
        </Table>
      )}
    </section>
  )
}
