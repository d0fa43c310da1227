import { clip } from '@/lib/common/format'

/** About 5,000 tokens. */
export const RESULT_CHARACTERS = 20_000

const MOST_IDS = 30

/** A copy in which long text is clipped and long lists of ids are cut, each with a mark. */
export function shorten<Value>(value: Value, longestText: number): Value {
  const json = JSON.stringify(value, (_, item: unknown) => {
    if (typeof item === 'string') return clip(item, longestText)

    const manyIds = Array.isArray(item) && item.length > MOST_IDS && typeof item[0] === 'string'
    return manyIds ? [...item.slice(0, MOST_IDS), `and ${item.length - MOST_IDS} more`] : item
  })
  return JSON.parse(json)
}

/** As many items from `offset` as fit one result, and where the next result starts. */
export function fitItems<Item>(
  items: readonly Item[],
  offset = 0,
): { items: Item[]; total: number; nextOffset: number | null } {
  const fitting: Item[] = []
  let room = RESULT_CHARACTERS * 0.7

  for (const item of items.slice(offset)) {
    room -= JSON.stringify(item).length
    if (room < 0 && fitting.length > 0) break
    fitting.push(item)
  }

  const end = offset + fitting.length
  return { items: fitting, total: items.length, nextOffset: end < items.length ? end : null }
}
