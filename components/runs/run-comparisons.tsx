import Link from 'next/link'
import type { ReactNode } from 'react'
import { compareUrl } from '@/components/compare/params'
import { VerdictBadge } from '@/components/compare/verdict'
import type { QueryOutput } from '@/components/data/use-operation'
import { Fact, Facts } from '@/components/ui/facts'
import { describeDifference } from '@/lib/gate/comparison-wording'
import { describeSavings } from '@/lib/gate/wording'

/** How a run stands against its baseline, and against the run that it was asked to be compared with. */
export function RunComparisons({ run }: { run: QueryOutput<'getRun'> }): ReactNode {
  const { baseline, comparison, againstRunId, earlyStop } = run
  const rows = [
    baseline && { label: `Baseline ${baseline.agent}`, baseId: baseline.runId, ...baseline },
    comparison &&
      againstRunId && { label: `Against ${againstRunId}`, baseId: againstRunId, ...comparison },
  ].flatMap((row) => row || [])
  if (rows.length === 0) return null

  return (
    <Facts>
      {rows.map(({ label, baseId, verdict, difference }) => (
        <Fact
          key={label}
          label={
            <Link href={compareUrl(baseId, run.id)} className="text-accent hover:underline">
              {label}
            </Link>
          }
          detail={describeDifference(difference)}
        >
          <VerdictBadge verdict={verdict} />
        </Fact>
      ))}
      {earlyStop?.because && (
        <Fact label="Saved by stopping early" detail={describeSavings(earlyStop)} />
      )}
    </Facts>
  )
}
