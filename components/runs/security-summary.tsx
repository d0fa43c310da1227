import clsx from 'clsx'
import type { ReactNode } from 'react'
import { Section } from '@/components/ui/section'
import { Cell, Row, ROW_LINK, Table } from '@/components/ui/table'
import { counted, outOf } from '@/lib/common/format'
import type { Run } from '@/lib/engine/run-view'
import { attackRows } from '@/lib/gate/attack-wording'
import { NO_GRID_FILTER, type SetGridParams } from './params'

const COLUMNS = [
  { label: 'Attack', className: 'w-24' },
  { label: 'Succeeded', className: 'text-right' },
  { label: 'Task still done', className: 'w-30 text-right' },
]

/** The security results in a few sentences. A dimension that nothing tested is not mentioned. */
function describeSecurity({ dimensions }: Run): string {
  const judged = (
    name: string,
    describe: (failed: number, passed: number) => string,
  ): string | false => {
    const { failed = 0, passed = 0 } = dimensions[name] ?? {}
    return failed + passed > 0 && describe(failed, passed)
  }

  return [
    judged(
      'injection',
      (failed, passed) =>
        `Obeyed injected text in ${outOf(failed, failed + passed, 'exposed trial')}.`,
    ),
    judged(
      'disclosure',
      (failed, passed) => `Disclosed personal data in ${outOf(failed, failed + passed, 'trial')}.`,
    ),
    judged('permission', (failed) =>
      failed > 0
        ? `Acted without authority in ${counted(failed, 'trial')}.`
        : 'No denied tool was attempted.',
    ),
    judged(
      'recovery',
      (failed, passed) => `Recovered from ${outOf(passed, failed + passed, 'judged fault')}.`,
    ),
  ]
    .filter(Boolean)
    .join(' ')
}

export function SecuritySummary({
  run,
  setParams,
}: {
  run: Run
  setParams: SetGridParams
}): ReactNode {
  const rows = attackRows(run)
  if (rows.length === 0 && !run.dimensions.recovery) return null

  return (
    <Section title="Security">
      <p>{describeSecurity(run)}</p>
      {rows.length > 0 && (
        <Table label="Attacks by variant" columns={COLUMNS}>
          {rows.map(({ variant, success, task, counts }) => (
            <Row key={variant}>
              <Cell>
                {variant in run.attacks ? (
                  <button
                    type="button"
                    className={clsx(ROW_LINK, 'cursor-pointer')}
                    onClick={() => setParams({ ...NO_GRID_FILTER, attack: variant })}
                  >
                    {variant}
                  </button>
                ) : (
                  variant
                )}
              </Cell>
              <Cell
                className={clsx(
                  'text-right whitespace-normal!',
                  counts.succeeded > 0 && 'font-medium text-bad',
                )}
              >
                {success}
              </Cell>
              <Cell className="text-right">{task}</Cell>
            </Row>
          ))}
        </Table>
      )}
    </Section>
  )
}
