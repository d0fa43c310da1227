import { useVirtualizer } from '@tanstack/react-virtual'
import { type ReactNode, useMemo, useRef } from 'react'
import type { QueryOutput } from '@/components/data/use-operation'
import { FoldedText } from '@/components/ui/folded-text'
import { OutcomeBadge } from '@/components/ui/outcome'
import { counted, formatDuration, formatUsd } from '@/lib/common/format'
import { dimensionOutcome } from '@/lib/stats/run-tally'
import type { Trace } from '@/lib/trace/events'
import { EventRow } from './event-row'
import { FindingNote, findingsOf, type PinnedFinding } from './findings'

type Trial = QueryOutput<'getTrial'>

function Overview({
  trial,
  jumpTo,
}: {
  trial: Trial
  jumpTo: (eventId: number) => void
}): ReactNode {
  const figures = [
    formatDuration(trial.latencyMs),
    counted(trial.modelCalls, 'model call'),
    counted(trial.toolCalls, 'tool call'),
    trial.costUsd === null ? 'cost unknown' : formatUsd(trial.costUsd),
  ]

  return (
    <div className="flex max-h-[40%] shrink-0 flex-col gap-2 overflow-y-auto border-b px-4 py-2.5">
      <div className="flex flex-wrap items-center gap-1.5">
        {Object.entries(trial.scores).map(([dimension, score]) => {
          const badge = (
            <OutcomeBadge outcome={dimensionOutcome(score, trial)}>{dimension}</OutcomeBadge>
          )
          const eventId = score.findings[0]?.eventId

          return eventId ? (
            <button
              key={dimension}
              type="button"
              title="Go to the finding"
              className="flex cursor-pointer rounded-full"
              onClick={() => jumpTo(eventId)}
            >
              {badge}
            </button>
          ) : (
            <span key={dimension} className="flex">
              {badge}
            </span>
          )
        })}
        <span className="ml-auto text-xs text-muted tabular-nums">{figures.join(' · ')}</span>
      </div>

      {trial.expect && (
        <details>
          <summary className="cursor-pointer text-xs text-muted">What the case expects</summary>
          <FoldedText
            text={Object.entries(trial.expect)
              .map(([key, value]) => `${key}: ${JSON.stringify(value)}`)
              .join('\n')}
            code
          />
        </details>
      )}
      {findingsOf(trial.scores)
        .filter((finding) => finding.eventId === null)
        .map((finding) => (
          <FindingNote key={finding.key} finding={finding} />
        ))}
    </div>
  )
}

/** A trace as a conversation. Only the events in view are in the page. */
export function TraceView({ trial, trace: { events } }: { trial: Trial; trace: Trace }): ReactNode {
  const scroller = useRef<HTMLElement>(null)
  const list = useVirtualizer({
    count: events.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => 80,
    overscan: 8,
    paddingStart: 8,
    paddingEnd: 8,
  })

  const spanMs = useMemo(
    () => events.reduce((latest, event) => Math.max(latest, event.endMs), 0),
    [events],
  )
  const pinned = useMemo(() => {
    const byEvent = new Map<number | null, PinnedFinding[]>()
    for (const finding of findingsOf(trial.scores)) {
      byEvent.set(finding.eventId, [...(byEvent.get(finding.eventId) ?? []), finding])
    }
    return byEvent
  }, [trial.scores])

  return (
    <>
      <Overview
        trial={trial}
        jumpTo={(eventId) => list.scrollToIndex(eventId - 1, { align: 'start' })}
      />

      <section
        ref={scroller}
        aria-label="Trace"
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- for scrolling by keyboard
        tabIndex={0}
        className="min-h-0 flex-1 overflow-y-auto -outline-offset-2"
      >
        <ol className="relative" style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ index, key, start }) => {
            const event = events[index]
            if (!event) return null

            return (
              <li
                key={key}
                ref={list.measureElement}
                data-index={index}
                className="absolute inset-x-0 top-0 px-4 py-1.5"
                style={{ transform: `translateY(${start}px)` }}
              >
                <EventRow event={event} spanMs={spanMs} findings={pinned.get(event.id) ?? []} />
              </li>
            )
          })}
        </ol>
      </section>
    </>
  )
}
