import clsx from 'clsx'
import type { ReactNode } from 'react'
import type { QueryOutput } from '@/components/data/use-operation'
import { formatPoints } from '@/lib/common/format'
import { comparisonSentence, describeDifference } from '@/lib/gate/comparison-wording'
import { VERDICT_LOOKS } from './verdict'

type Figures = QueryOutput<'listComparedCases'>['comparison']

/** The interval on a line through zero. Drops beyond the margin are shaded. */
function IntervalPlot({
  comparison: { difference, margin, verdict },
}: {
  comparison: Figures
}): ReactNode {
  const left = Math.min(difference.low, -margin)
  const right = Math.max(difference.high, margin / 2)
  const padding = Math.max((right - left) * 0.12, 0.001)
  const at = (value: number): string =>
    `${(100 * (value - left + padding)) / (right - left + 2 * padding)}%`

  return (
    <svg className={clsx('h-13 w-96 max-w-full shrink-0 text-xs', VERDICT_LOOKS[verdict].text)}>
      <title>{`${describeDifference(difference)}, against a margin of ${formatPoints(margin)}`}</title>
      <rect width="100%" height={34} rx={4} className="fill-canvas" />
      <rect width={at(-margin)} height={34} rx={4} className="fill-bad/15" />
      <line
        x1={at(-margin)}
        x2={at(-margin)}
        y2={38}
        strokeDasharray="3 3"
        className="stroke-muted"
      />
      <line x1={at(0)} x2={at(0)} y2={38} className="stroke-muted" />
      <text x={at(-margin)} y={50} dx={-2} textAnchor="end" className="fill-ink">
        margin
      </text>
      <text x={at(0)} y={50} dx={2} className="fill-ink">
        0
      </text>
      <line
        x1={at(difference.low)}
        x2={at(difference.high)}
        y1={17}
        y2={17}
        strokeWidth={3}
        strokeLinecap="round"
        stroke="currentColor"
      />
      <circle cx={at(difference.value)} cy={17} r={5} fill="currentColor" />
    </svg>
  )
}

export function VerdictBanner({ comparison }: { comparison: Figures }): ReactNode {
  const { icon: Icon, text, tint } = VERDICT_LOOKS[comparison.verdict]
  const note =
    comparison.method === 'anytime'
      ? 'The interval comes from the test that watched this run to stop it early.'
      : comparison.powerInWords

  return (
    <section
      aria-label="Verdict"
      className={clsx('flex flex-wrap items-center gap-x-6 gap-y-2 rounded-lg px-3 py-2', tint)}
    >
      <div className="flex min-w-0 flex-1 basis-72 items-center gap-2.5">
        <Icon size={20} className={clsx('shrink-0', text)} />
        <div>
          <p className="text-[0.9375rem] font-semibold">{comparisonSentence(comparison)}</p>
          <p>{note}</p>
        </div>
      </div>
      <IntervalPlot comparison={comparison} />
    </section>
  )
}
