import type { EventBody, Trace, TraceEvent } from './events'

type Placement = {
  actor: string
  parent?: number | null
  /** From `performance.now()`. Defaults to the moment of recording. */
  startedAt?: number
  durationMs?: number
  /** Time that passes in the trace alone. Every later event is that much later. */
  simulatedMs?: number
}

/** Appends an event to the trial's trace and returns its id. */
export type RecordEvent = (body: EventBody, placement: Placement) => number

const toTenths = (milliseconds: number): number => Math.round(milliseconds * 10) / 10

export class TraceRecorder {
  readonly #startedAt = new Date().toISOString()
  #origin = performance.now()
  readonly #events: TraceEvent[] = []

  /** Goes on where a trace ended, which it leaves unchanged. */
  static after({ events }: Trace): TraceRecorder {
    const recorder = new TraceRecorder()
    for (const event of events) recorder.#events.push(event)
    recorder.#origin -= events.at(-1)?.endMs ?? 0
    return recorder
  }

  readonly record: RecordEvent = (body, placement) => {
    const { actor, parent = null, startedAt = performance.now(), durationMs = 0 } = placement
    const id = this.#events.length + 1
    const start = startedAt - this.#origin
    const { simulatedMs = 0 } = placement
    this.#origin -= simulatedMs

    this.#events.push({
      id,
      parent,
      actor,
      startMs: toTenths(start),
      endMs: toTenths(start + durationMs + simulatedMs),
      ...body,
    })
    return id
  }

  eventAt(id: number): TraceEvent | undefined {
    return this.#events[id - 1]
  }

  finished(output: string): Trace {
    return { startedAt: this.#startedAt, finished: true, output, events: this.#events }
  }

  /** The trace so far, closed with the reason why it has no answer. Recording can go on. */
  unfinished(reason: string, crashed = false): Trace {
    const now = toTenths(performance.now() - this.#origin)
    const ending: TraceEvent = {
      id: this.#events.length + 1,
      parent: null,
      actor: 'trialgate',
      startMs: now,
      endMs: now,
      type: 'error',
      text: reason,
      ...(crashed && { crashed }),
    }

    return {
      startedAt: this.#startedAt,
      finished: false,
      output: '',
      events: [...this.#events, ending],
    }
  }
}
