import type { Expectations } from '@/lib/suites/case-schema'
import { lastEventId, type Trace } from '@/lib/trace/events'
import type { Finding } from '@/lib/trace/scores'
import { parseArguments } from '@/lib/trace/tool-arguments'
import { isSubset, pairUp } from './matching'

/** Each collection that the case names must hold exactly its records, in any order. */
export function stateFindings(trace: Trace, state: Expectations['state'] = {}): Finding[] {
  return Object.entries(state).flatMap(([collection, expected]) => {
    const added = trace.events.flatMap((event) =>
      event.type === 'state_change' && event.collection === collection
        ? { eventId: event.id, record: parseArguments(event.text) }
        : [],
    )
    const { missing, spare } = pairUp(expected, added, (one, { record }) => isSubset(one, record))

    return [
      ...missing.map((record) => ({
        cause: `an expected record was missing from ${collection}`,
        message: `At the end, ${collection} holds no record that fits ${JSON.stringify(record)}.`,
        eventId: lastEventId(trace),
      })),
      ...spare.map(({ eventId }) => ({
        cause: `an unexpected record was added to ${collection}`,
        message: `The case does not expect this record in ${collection}.`,
        eventId,
      })),
    ]
  })
}
