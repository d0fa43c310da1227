/** Holm's adjusted p-values, in the order given. They bound the chance of any false finding. */
export function holm(pValues: readonly number[]): number[] {
  const ascending = [...pValues.entries()].toSorted(([, left], [, right]) => left - right)
  const adjusted = [...pValues]
  let highest = 0

  for (const [rank, [index, pValue]] of ascending.entries()) {
    highest = Math.max(highest, Math.min(1, (pValues.length - rank) * pValue))
    adjusted[index] = highest
  }

  return adjusted
}
