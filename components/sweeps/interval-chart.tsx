import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import {
  CartesianGrid,
  ErrorBar,
  ReferenceLine,
  Scatter,
  ScatterChart,
  Tooltip,
  XAxis,
  YAxis,
} from 'recharts'
import { clip } from '@/lib/common/format'
import { ACCENT, AXIS, domainOf, MUTED, pointTip } from './chart-parts'

export type Range = {
  label: string
  value: number
  low: number | null
  high: number | null
  text: string
  /** Where its trials are. */
  href: string
}

type Props = {
  title: string
  ranges: readonly Range[]
  format: (value: number) => string
  /** A value to read the ranges against. */
  mark?: number
}

const ROW_HEIGHT = 28

/** A dot with its interval for each label, from the top down. */
export function IntervalChart({ title, ranges, format, mark }: Props): ReactNode {
  const router = useRouter()
  const data = ranges.map(({ low, high, ...range }, place) => ({
    ...range,
    place,
    error: [range.value - (low ?? range.value), (high ?? range.value) - range.value],
  }))

  return (
    <ScatterChart
      responsive
      title={title}
      style={{ width: '100%', height: 40 + ROW_HEIGHT * data.length }}
      margin={{ top: 4, right: 16, bottom: 0, left: 0 }}
    >
      <CartesianGrid horizontal={false} stroke="var(--color-line)" />
      <XAxis
        {...AXIS}
        type="number"
        dataKey="value"
        domain={domainOf(ranges.flatMap(({ value, low }) => [value, low ?? value]))}
        tickFormatter={format}
      />
      <YAxis
        {...AXIS}
        type="number"
        dataKey="place"
        reversed
        width={Math.min(150, 16 + 6.5 * Math.max(...data.map(({ label }) => label.length)))}
        domain={[-0.5, data.length - 0.5]}
        ticks={data.map(({ place }) => place)}
        interval={0}
        tickFormatter={(place: number) => clip(data[place]?.label ?? '', 44)}
      />
      {mark !== undefined && (
        <ReferenceLine x={mark} stroke={MUTED} strokeDasharray="4 3" ifOverflow="extendDomain" />
      )}
      <Tooltip isAnimationActive={false} cursor={false} content={pointTip} />
      <Scatter
        data={data}
        fill={ACCENT}
        cursor="pointer"
        isAnimationActive={false}
        onClick={({ payload }) => router.push(payload.href)}
      >
        <ErrorBar
          dataKey="error"
          direction="x"
          width={4}
          stroke={ACCENT}
          isAnimationActive={false}
        />
      </Scatter>
    </ScatterChart>
  )
}
