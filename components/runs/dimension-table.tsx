import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { Cell, Row, Table } from '@/components/ui/table'
import { formatCount } from '@/lib/common/format'
import type { Run } from '@/lib/engine/run-view'
import { NO_GRID_FILTER, type SetGridParams } from './params'

const COLUMNS = [
  { label: 'Dimension' },
  { label: 'Passed', className: 'w-19 text-right' },
  { label: 'Failed', className: 'w-19 text-right' },
  { label: 'Unscored', className: 'w-20 text-right' },
]

export function DimensionTable({
  run,
  setParams,
}: {
  run: Run
  setParams: SetGridParams
}): ReactNode {
  const dimensions = Object.entries(run.dimensions)
  if (dimensions.length === 0) return null

  return (
    <Table label="Trials by dimension" columns={COLUMNS}>
      {dimensions.map(([dimension, { severity, passed, failed, unscored }]) => (
        <Row key={dimension}>
          <Cell>
            {dimension} <span className="text-xs text-muted">{severity}</span>
          </Cell>
          <Cell className="text-right">{formatCount(passed)}</Cell>
          <Cell className="text-right">
            {failed === 0 ? (
              <span className="text-muted">0</span>
            ) : (
              <button
                type="button"
                aria-label={`Show the ${formatCount(failed)} that failed on ${dimension}`}
                className="inline-flex cursor-pointer items-center gap-0.5 align-top font-medium text-bad hover:underline"
                onClick={() => setParams({ ...NO_GRID_FILTER, dimension })}
              >
                <X size={13} />
                {formatCount(failed)}
              </button>
            )}
          </Cell>
          <Cell className={unscored > 0 ? 'text-right text-doubt' : 'text-right text-muted'}>
            {formatCount(unscored)}
          </Cell>
        </Row>
      ))}
    </Table>
  )
}
