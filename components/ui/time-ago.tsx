'use client'

import { type ReactNode, useSyncExternalStore } from 'react'

const MINUTE = 60_000

function everyMinute(notify: () => void): () => void {
  const timer = setInterval(notify, MINUTE)
  return () => clearInterval(timer)
}

function describe(time: Date, now: number): string {
  const minutes = Math.floor((now - time.getTime()) / MINUTE)

  if (minutes < 1) return 'just now'
  if (minutes < 60) return `${minutes} min ago`
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h ago`
  return time.toLocaleDateString('en-GB', { day: 'numeric', month: 'short', year: 'numeric' })
}

/** The server knows neither the reader's clock nor their zone, so it renders the plain date. */
export function TimeAgo({ time }: { time: string }): ReactNode {
  const text = useSyncExternalStore(
    everyMinute,
    () => describe(new Date(time), Date.now()),
    () => time.slice(0, 10),
  )

  return (
    <time dateTime={time} title={time}>
      {text}
    </time>
  )
}
