import clsx from 'clsx'
import type { ReactNode } from 'react'
import type { QueryOutput } from '@/components/data/use-operation'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { FilterSelect, SearchBox } from '@/components/ui/filters'
import { OUTCOME_LOOKS } from '@/components/ui/outcome'
import { Pagination } from '@/components/ui/pagination'
import { Cell, Row, Table } from '@/components/ui/table'
import { visible } from '@/components/ui/visible'
import type { Run } from '@/lib/engine/run-view'
import { OUTCOMES } from '@/lib/trace/scores'
import { type GridParams, NO_GRID_FILTER, type SetGridParams } from './params'

type Grid = QueryOutput<'listRunCases'>
type GridCase = Grid['cases'][number]
type Selection = { params: GridParams; setParams: SetGridParams }

const CELL = 'flex size-6 items-center justify-center rounded'
const FROM_MEDIUM = '@max-xl:hidden'
const FROM_WIDE = '@max-3xl:hidden'

function repeatsWidth(repeats: number): string {
  if (repeats <= 3) return 'w-27'
  return repeats <= 5 ? 'w-41' : 'w-41 @xl:w-76'
}

function CaseRow({ row, params, setParams }: { row: GridCase } & Selection): ReactNode {
  const stored = row.trials.filter((trial) => trial !== null)
  const selected = stored.some((trial) => trial.id === params.trial)
  const telling = stored.find((trial) => trial.outcome !== 'passed') ?? stored[0]

  return (
    <Row className={clsx(selected && 'bg-surface')}>
      <Cell title={row.id}>
        <button
          type="button"
          disabled={!telling}
          className="max-w-full truncate align-top font-medium enabled:cursor-pointer enabled:after:absolute enabled:after:inset-0"
          onClick={() => setParams({ trial: telling?.id })}
        >
          {row.id}
        </button>
      </Cell>
      <Cell>
        <div className="flex flex-wrap gap-1 py-[3px]">
          {row.trials.map((trial, index) => {
            const label = `${row.id}, repeat ${index + 1}: ${trial?.outcome ?? 'no result'}`
            if (!trial)
              return (
                <span key={label} title={label} className={clsx(CELL, 'border border-dashed')} />
              )

            const { icon: Icon, text, tint } = OUTCOME_LOOKS[trial.outcome]
            return (
              <button
                key={trial.id}
                type="button"
                aria-label={label}
                aria-pressed={trial.id === params.trial}
                title={label}
                className={clsx(
                  CELL,
                  text,
                  tint,
                  'relative cursor-pointer ring-current hover:ring-1 aria-pressed:ring-2',
                )}
                onClick={() => setParams({ trial: trial.id })}
              >
                <Icon size={14} />
              </button>
            )
          })}
        </div>
      </Cell>
      <Cell className={clsx('text-muted', FROM_WIDE)}>{row.domain}</Cell>
      <Cell className={clsx(FROM_MEDIUM, !row.problem && 'text-muted')}>
        {visible(row.problem ?? row.prompt)}
      </Cell>
    </Row>
  )
}

/** A run's cases by repeat. The server filters and pages them. */
export function CaseGrid({
  run,
  grid,
  params,
  setParams,
}: { run: Run; grid: Grid | undefined } & Selection): ReactNode {
  const filter: SetGridParams = (changes) => setParams({ page: 1, ...changes })
  const columns = [
    { label: 'Case', className: '@xl:w-48' },
    { label: 'Repeats', className: repeatsWidth(run.repeats) },
    { label: 'Domain', className: `w-28 ${FROM_WIDE}` },
    { label: 'Finding, or else the prompt', className: FROM_MEDIUM },
  ]

  return (
    <section aria-label="Cases" className="@container flex flex-col gap-2">
      <div className="flex flex-wrap items-center gap-2">
        <SearchBox
          label="Search cases"
          value={params.search}
          onChange={(search) => filter({ search })}
        />
        <FilterSelect
          label="Outcome"
          all="All outcomes"
          value={params.outcome}
          options={OUTCOMES.map((outcome) => [outcome, OUTCOME_LOOKS[outcome].label] as const)}
          onChange={(outcome) => filter({ outcome })}
        />
        <FilterSelect
          label="Failed dimension"
          all="All dimensions"
          value={params.dimension}
          options={Object.keys(run.dimensions).map((name) => [name, `Failed ${name}`] as const)}
          onChange={(dimension) => filter({ dimension })}
        />
        {grid && (
          <Pagination
            noun="case"
            page={params.page}
            pageSize={grid.pageSize}
            total={grid.total}
            onChange={(page) => filter({ page })}
          />
        )}
      </div>

      {grid?.cases.length === 0 ? (
        <EmptyState
          title="No case fits these filters"
          action={<Button onClick={() => setParams(NO_GRID_FILTER)}>Clear the filters</Button>}
        >
          The search covers ids, domains and the opening of each prompt.
        </EmptyState>
      ) : (
        <Table label="Cases by repeat" columns={columns}>
          {grid?.cases.map((row) => (
            <CaseRow key={row.id} row={row} params={params} setParams={setParams} />
          ))}
        </Table>
      )}
    </section>
  )
}
