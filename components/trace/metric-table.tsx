import type { ReactNode } from 'react'
import { Cell, Row, Table } from '@/components/ui/table'
import { HUMAN_METRICS, QUALITY_METRICS } from '@/lib/suites/metric-names'

type Props = {
  /** As text, or undefined for a metric that is missing. */
  valueOf: (name: string) => string | undefined
  /** Whether a missing metric keeps its row. */
  showMissing?: boolean
}

const REFERENCES: Record<string, string | undefined> = HUMAN_METRICS

/** Each metric, beside what one reference reviewer scores against the others. */
export function MetricTable({ valueOf, showMissing = false }: Props): ReactNode {
  const rows = Object.entries(QUALITY_METRICS)
    .map(([name, label]) => {
      const reference = REFERENCES[name]
      return { label, agent: valueOf(name), reference: reference && valueOf(reference) }
    })
    .filter(({ agent }) => showMissing || agent !== undefined)
  if (rows.length === 0) return null

  const compared = rows.some(({ reference }) => reference !== undefined)
  const columns = [
    { label: 'Metric (0 to 1)' },
    { label: 'Agent', className: 'w-20 text-right' },
    ...(compared ? [{ label: 'Reviewers', className: 'w-24 text-right' }] : []),
  ]

  return (
    <div className="flex min-w-0 flex-col gap-1">
      <Table label="Metrics" columns={columns}>
        {rows.map(({ label, agent, reference }) => (
          <Row key={label}>
            <Cell title={label}>{label}</Cell>
            <Cell className="text-right">
              {agent ?? <span className="text-muted">missing</span>}
            </Cell>
            {compared && <Cell className="text-right text-muted">{reference}</Cell>}
          </Row>
        ))}
      </Table>
      {compared && (
        <p className="text-xs text-muted">
          Reviewers: what one reference scores against the others.
        </p>
      )}
    </div>
  )
}
