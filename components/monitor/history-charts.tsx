'use client'

import { useRouter } from 'next/navigation'
import { parseAsString, useQueryState } from 'nuqs'
import type { ReactNode } from 'react'
import { CartesianGrid, ErrorBar, Line, LineChart, Tooltip, XAxis, YAxis } from 'recharts'
import { CONTROL } from '@/components/ui/field'
import { Section } from '@/components/ui/section'
import { formatDuration, formatPercent, formatUsd } from '@/lib/common/format'
import { describePassRate } from '@/lib/gate/wording'
import type { getAgentHistory } from '@/lib/operations/get-agent-history'
import type { OutputOf } from '@/lib/operations/operation'
import { AlertList } from './alert-list'

type History = OutputOf<typeof getAgentHistory>
type Point = History['points'][number]
type Datum = {
  runId: string
  version: string
  value: number | null
  error?: [number, number]
  text: string
}

const AXIS = { stroke: 'var(--color-line)', tick: { fill: 'var(--color-muted)', fontSize: 11 } }
const ACCENT = 'var(--color-accent)'

function Chart({
  title,
  data,
  format,
  top,
}: {
  title: string
  data: Datum[]
  format: (value: number) => string
  top?: number
}): ReactNode {
  const router = useRouter()
  const find = (runId: unknown): Datum | undefined => data.find((datum) => datum.runId === runId)

  return (
    <figure className="min-w-0 rounded-lg border p-3">
      <figcaption className="mb-2 text-xs font-medium text-muted">{title}</figcaption>
      <LineChart
        responsive
        title={title}
        data={data}
        style={{ width: '100%', height: 170, cursor: 'pointer' }}
        margin={{ top: 8, right: 8, bottom: 0, left: 0 }}
        onClick={({ activeLabel }) =>
          find(activeLabel) && router.push(`/runs/${String(activeLabel)}`)
        }
      >
        <CartesianGrid vertical={false} stroke="var(--color-line)" />
        <XAxis
          {...AXIS}
          dataKey="runId"
          padding={{ left: 28, right: 28 }}
          tickFormatter={(runId) => find(runId)?.version ?? ''}
        />
        <YAxis
          {...AXIS}
          width="auto"
          domain={
            top === undefined ? [0, data.some(({ value }) => value) ? 'auto' : 0] : ['auto', top]
          }
          tickFormatter={format}
        />
        <Tooltip
          isAnimationActive={false}
          content={({ label }) => (
            <p className="rounded-md border bg-canvas px-2 py-1 text-xs shadow">
              {find(label)?.version}: {find(label)?.text}
            </p>
          )}
        />
        <Line
          dataKey="value"
          stroke={ACCENT}
          strokeWidth={2}
          dot={{ fill: ACCENT, r: 3 }}
          isAnimationActive={false}
        >
          {top !== undefined && (
            <ErrorBar dataKey="error" width={4} stroke={ACCENT} isAnimationActive={false} />
          )}
        </Line>
      </LineChart>
    </figure>
  )
}

function passRateOf({ runId, version, cases, passRate }: Point): Datum {
  const { headline, detail } = describePassRate({ cases, passRate })
  const { value = 0, low = 0, high = 0 } = passRate ?? {}
  return {
    runId,
    version,
    value,
    error: [value - low, high - value],
    text: `${headline} (${detail})`,
  }
}

/** One point for each run of an agent's name on one suite, labelled by the agent's version. */
export function HistoryCharts({
  history: { points, alerts, suites, suiteId },
}: {
  history: History
}): ReactNode {
  const [, setSuite] = useQueryState('suite', parseAsString.withOptions({ shallow: false }))
  if (points.length === 0) return null

  const measure = (key: 'costUsd' | 'latencyMs', format: (value: number) => string): Datum[] =>
    points.map(({ runId, version, [key]: value }) => ({
      runId,
      version,
      value,
      text: value === null ? 'unknown' : format(value),
    }))

  return (
    <Section title="Over its versions">
      <select
        aria-label="Suite"
        value={suiteId ?? ''}
        onChange={(event) => void setSuite(event.target.value)}
        className={`${CONTROL} h-8 self-start`}
      >
        {suites.map(([id, label]) => (
          <option key={id} value={id}>
            {label}
          </option>
        ))}
      </select>
      {alerts.length > 0 && <AlertList alerts={alerts} />}
      <div className="grid gap-3 md:grid-cols-3">
        <Chart
          title="Pass rate, with its 95% interval"
          data={points.map(passRateOf)}
          format={formatPercent}
          top={1}
        />
        <Chart title="Cost of a trial" data={measure('costUsd', formatUsd)} format={formatUsd} />
        <Chart
          title="Latency of a trial"
          data={measure('latencyMs', formatDuration)}
          format={formatDuration}
        />
      </div>
    </Section>
  )
}
