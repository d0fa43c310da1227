import { isRecord } from '@/lib/trace/tool-arguments'

type Same = (expected: unknown, actual: unknown) => boolean

/** Objects may have further keys, at any depth. Lists and plain values must be equal. */
export function isSubset(
  expected: unknown,
  actual: unknown,
  same: Same = (left, right) => left === right,
): boolean {
  if (Array.isArray(expected)) {
    return (
      Array.isArray(actual) &&
      actual.length === expected.length &&
      expected.every((item, index) => isSubset(item, actual[index], same))
    )
  }
  if (!isRecord(expected)) return same(expected, actual)

  return (
    isRecord(actual) &&
    Object.entries(expected).every(([key, value]) => isSubset(value, actual[key], same))
  )
}

/**
 * Pairs as many expectations as possible with an item each, in any order. Taking the first fit
 * would not do: a loose expectation could use up the only item that fits a strict one.
 */
export function pairUp<Expected, Item>(
  expected: readonly Expected[],
  items: readonly Item[],
  fits: (expected: Expected, item: Item) => boolean,
): { missing: Expected[]; spare: Item[] } {
  const candidates = expected.map((one) => items.flatMap((item, at) => (fits(one, item) ? at : [])))
  const holders = new Map<number, number>()

  function place(index: number, tried: Set<number>): boolean {
    const options = candidates[index] ?? []
    const taken =
      options.find((at) => !holders.has(at)) ??
      options.find((at) => !tried.has(at) && place(holders.get(at) ?? -1, tried.add(at)))

    if (taken !== undefined) holders.set(taken, index)
    return taken !== undefined
  }

  const missing = expected.filter((_, index) => !place(index, new Set()))
  return { missing, spare: items.filter((_, at) => !holders.has(at)) }
}
