import type { ReactNode } from 'react'
import { visible } from '@/components/ui/visible'

export const AXIS = {
  stroke: 'var(--color-line)',
  tick: { fill: 'var(--color-muted)', fontSize: 11 },
}
export const ACCENT = 'var(--color-accent)'
export const MUTED = 'var(--color-muted)'

/** Ticks can be closer together than a score's two decimals. */
export const scoreTick = (value: number): string => String(Number(value.toFixed(4)))

export function ChartFrame({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <figure className="min-w-0 rounded-lg border p-3">
      <figcaption className="mb-2 text-xs font-medium text-muted">{title}</figcaption>
      {children}
    </figure>
  )
}

/** A tooltip's content, for points that each have a `text`. */
export function pointTip({
  payload,
}: {
  payload?: readonly { payload?: { text: string } }[]
}): ReactNode {
  const text = payload?.[0]?.payload?.text
  return (
    text && (
      <p className="max-w-64 rounded-md border bg-canvas px-2 py-1 text-xs shadow">
        {visible(text)}
      </p>
    )
  )
}

/** Left to itself, an axis with a single value would put a score of 1 between -1 and 3. */
export function domainOf(values: readonly number[]): [number, number] | ['auto', 'auto'] {
  const [first = 0] = values
  const spread = values.some((value) => value !== first)
  return spread ? ['auto', 'auto'] : [Math.min(0, first), Math.max(1, first)]
}
