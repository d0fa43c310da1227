import { uniformInt } from 'pure-rand/distribution/uniformInt'
import { mersenne } from 'pure-rand/generator/mersenne'

/** The numbers from 0 to `count` - 1 in a random order that `seed` fixes. */
export function seededOrder(count: number, seed: number): number[] {
  const generator = mersenne(seed)
  const order: number[] = []

  for (let index = 0; index < count; index++) {
    const place = uniformInt(generator, 0, index)
    order[index] = order[place] ?? index
    order[place] = index
  }

  return order
}
