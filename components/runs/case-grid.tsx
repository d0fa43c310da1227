import clsx from 'clsx'
import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { QueryOutput } from '@/components/data/use-operation'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { FilterSelect, SearchBox } from '@/components/ui/filters'
import { OUTCOME_LOOKS } from '@/components/ui/outcome'
import { Pagination } from '@/components/ui/pagination'
import { Cell, Row, Table } from '@/components/ui/table'
import { visible } from '@/components/ui/visible'
import { capitalised, clip } from '@/lib/common/format'
import type { Run } from '@/lib/engine/run-view'
import { trialLabel } from '@/lib/gate/wording'
import { OUTCOMES } from '@/lib/trace/scores'
import { type GridParams, NO_GRID_FILTER, type SetGridParams } from './params'

type Grid = QueryOutput<'listRunCases'>
type GridCase = Grid['cases'][number]
type Selection = { params: GridParams; setParams: SetGridParams }

const FROM_MEDIUM = '@max-xl:hidden'
const FROM_WIDE = '@max-3xl:hidden'

function trialsWidth(grid: Grid | undefined): string {
  const most = Math.max(0, ...(grid?.cases.map((row) => row.trials.length) ?? []))
  if (most <= 3) return 'w-27'
  if (most === 4) return 'w-34'
  return most === 5 ? 'w-41' : 'w-41 @xl:w-76'
}

/** A repeat is a square, and a fault probe a circle. */
function TrialCell({
  caseId,
  trial,
  params,
  setParams,
}: { caseId: string; trial: GridCase['trials'][number] } & Selection): ReactNode {
  const label = `${caseId}, ${trialLabel(trial)}: ${trial.outcome ?? 'no result'}`
  const shape = clsx(
    'flex size-6 items-center justify-center',
    trial.fault ? 'rounded-full' : 'rounded',
  )
  if (!trial.outcome) return <span title={label} className={clsx(shape, 'border border-dashed')} />

  const { icon: Icon, text, tint } = OUTCOME_LOOKS[trial.outcome]
  return (
    <button
      type="button"
      aria-label={label}
      aria-pressed={trial.id === params.trial}
      title={label}
      className={clsx(
        shape,
        text,
        tint,
        'relative cursor-pointer ring-current hover:ring-1 aria-pressed:ring-2',
        trial.fault && 'border border-current/40',
      )}
      onClick={() => setParams({ trial: trial.id })}
    >
      <Icon size={14} />
    </button>
  )
}

function CaseRow({ row, ...selection }: { row: GridCase } & Selection): ReactNode {
  const stored = row.trials.filter((trial) => trial.outcome !== null)
  const selected = stored.some((trial) => trial.id === selection.params.trial)
  const telling = stored.find((trial) => trial.outcome !== 'passed') ?? stored[0]

  return (
    <Row className={clsx(selected && 'bg-surface')}>
      <Cell title={row.id}>
        <button
          type="button"
          disabled={!telling}
          className="max-w-full truncate align-top font-medium enabled:cursor-pointer enabled:after:absolute enabled:after:inset-0"
          onClick={() => selection.setParams({ trial: telling?.id })}
        >
          {row.id}
        </button>
      </Cell>
      <Cell>
        <div className="flex flex-wrap gap-1 py-[3px]">
          {row.trials.map((trial) => (
            <TrialCell key={trial.id} caseId={row.id} trial={trial} {...selection} />
          ))}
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
  const narrowedTo = params.cause ?? (params.attack && `${params.attack} attacks`)
  const columns = [
    { label: 'Case', className: '@xl:w-56 @3xl:w-64' },
    { label: 'Trials', className: trialsWidth(grid) },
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
        {narrowedTo ? (
          <Button
            icon={X}
            title="Clear this filter"
            onClick={() => filter({ cause: null, attack: null })}
          >
            {visible(capitalised(clip(narrowedTo, 28)))}
          </Button>
        ) : (
          <FilterSelect
            label="Failed dimension"
            all="All dimensions"
            value={params.dimension}
            options={Object.keys(run.dimensions).map((name) => [name, `Failed ${name}`] as const)}
            onChange={(dimension) => filter({ dimension })}
          />
        )}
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
