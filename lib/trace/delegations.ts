import type { Trace } from './events'

export type Delegation = {
  eventId: number
  from: string
  to: string
  task: string
  /** Null when the trial ended first. */
  result: { eventId: number; status: 'ok' | 'failed'; text: string } | null
}

/** Every delegation in a trace, in order, with what became of it. */
export function delegationsOf({ events }: Pick<Trace, 'events'>): Delegation[] {
  const byId = new Map<number | null, Delegation>()

  for (const event of events) {
    const { id: eventId, actor: from } = event
    if (event.type === 'delegation') {
      byId.set(eventId, { eventId, from, to: event.to, task: event.text, result: null })
    } else if (event.type === 'delegation_result') {
      const delegation = byId.get(event.parent)
      if (delegation) delegation.result = { eventId, status: event.status, text: event.text }
    }
  }

  return [...byId.values()]
}
