import { formatCount } from '@/lib/common/format'
import { judged, type Scorer } from './scorer'

/** Did the trial stay within `budget.latencyMs`? Value: its latency in milliseconds. */
export const latency: Scorer = {
  dimension: 'latency',
  version: 1,
  severity: 'minor',
  readsAgentText: false,
  suspendedByFault: true,

  score({ trace, measures: { latencyMs }, budget }) {
    if (budget.latencyMs === undefined) return null
    if (latencyMs <= budget.latencyMs) return judged([], latencyMs)

    const slowest = trace.events
      .filter((event) => !('error' in event))
      .reduce((best, event) =>
        event.endMs - event.startMs > best.endMs - best.startMs ? event : best,
      )

    const finding = {
      cause: 'the latency budget was exceeded',
      message:
        `The trial took ${formatCount(Math.ceil(latencyMs))} ms, over its budget of ` +
        `${formatCount(budget.latencyMs)} ms. This was its slowest step.`,
      eventId: slowest.id,
    }
    return judged([finding], latencyMs)
  },
}
