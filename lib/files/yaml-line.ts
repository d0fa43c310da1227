import { type Event, EVENT_ID, getScalarValue } from 'js-yaml'

/** The index of the first event after the node that starts at `start`. */
function skipNode(events: readonly Event[], start: number): number {
  let depth = 0
  let index = start

  do {
    const type = events[index++]?.type
    if (type === EVENT_ID.MAPPING || type === EVENT_ID.SEQUENCE) depth++
    if (type === EVENT_ID.POP || type === undefined) depth--
  } while (depth > 0)

  return index
}

/** The index of the event where `key` of the collection at `parent` is written. */
function findChild(
  text: string,
  events: readonly Event[],
  parent: number,
  key: PropertyKey,
): number | null {
  const { type } = events[parent] ?? {}
  if (type !== EVENT_ID.MAPPING && type !== EVENT_ID.SEQUENCE) return null

  let index = parent + 1
  for (let position = 0; ; position++) {
    const event = events[index]
    if (!event || event.type === EVENT_ID.POP) return null

    if (type === EVENT_ID.SEQUENCE) {
      if (position === key) return index
      index = skipNode(events, index)
    } else {
      if (event.type === EVENT_ID.SCALAR && getScalarValue(text, event) === key) return index
      index = skipNode(events, skipNode(events, index))
    }
  }
}

function offsetOf(event: Event | undefined): number {
  if (!event) return -1
  if ('start' in event) return event.start
  if ('valueStart' in event) return event.valueStart
  return 'anchorStart' in event ? event.anchorStart : -1
}

/** The line, from 1, of `path` in a YAML document, or of as much of the path as is written. */
export function lineOfPath(
  text: string,
  events: readonly Event[],
  path: readonly PropertyKey[],
): number {
  let node = 1
  let offset = Math.max(0, offsetOf(events[node]))

  for (const key of path) {
    const child = findChild(text, events, node, key)
    if (child === null) break

    offset = Math.max(offset, offsetOf(events[child]))
    node = events[node]?.type === EVENT_ID.MAPPING ? child + 1 : child
  }

  return text.slice(0, offset).split(/\r\n|\r|\n/).length
}
