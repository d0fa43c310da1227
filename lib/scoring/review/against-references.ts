export type Standing = { agent: number | null; human: number | null }
type Combine = (values: readonly (number | null)[]) => number | null

const known = (values: readonly (number | null)[]): number[] =>
  values.filter((value) => value !== null)

export const meanOf: Combine = (values) => {
  const present = known(values)
  return present.length > 0 ? present.reduce((sum, value) => sum + value) / present.length : null
}

const bestOf: Combine = (values) => (known(values).length > 0 ? Math.max(...known(values)) : null)

/** How an answer scores against the references, and how one reference does against the others. */
export function againstReferences<Item>(
  answer: Item | null,
  references: readonly Item[],
  compare: (left: Item, right: Item) => number | null,
  combine: Combine = bestOf,
): Standing {
  const against = (item: Item, others: readonly Item[]): number | null =>
    combine(others.map((other) => compare(item, other)))

  return {
    agent: answer === null ? null : against(answer, references),
    human: meanOf(references.map((item, index) => against(item, references.toSpliced(index, 1)))),
  }
}
