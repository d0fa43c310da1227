import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readAfter } from './cursor'

const PAGE_SIZE = 5

const pagesOf = (ids: number[]) => async (page: number) => ({
  things: ids.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map((id) => ({ id })),
  total: ids.length,
  pageSize: PAGE_SIZE,
})

test('a cursor gives each item once, though others come and go in front of it', async () => {
  const changes = fc.array(fc.integer({ min: -3, max: 12 }), { minLength: 40, maxLength: 40 })

  await fc.assert(
    fc.asyncProperty(
      fc.nat(30),
      fc.integer({ min: 1, max: 7 }),
      changes,
      async (count, limit, shifts) => {
        const original = Array.from({ length: count }, (_, index) => index)
        const ids = [...original]
        const seen: number[] = []
        let cursor: string | null = null

        for (const [round, shift] of shifts.entries()) {
          const result: any = await readAfter(pagesOf(ids), 'things', { cursor, limit })
          seen.push(...result.things.map(({ id }: any) => id))
          if ((cursor = result.nextCursor) === null) break

          if (shift < 0) ids.splice(0, Math.min(-shift, ids.indexOf(Number(seen.at(-1)))))
          else
            ids.unshift(...Array.from({ length: shift }, (_, index) => 1000 + 100 * round + index))
        }

        expect(seen).toEqual(original)
      },
    ),
  )
})

test('a made-up cursor is refused', async () => {
  await expect(readAfter(pagesOf([1]), 'things', { cursor: 'nonsense' })).rejects.toThrow(
    'not one that the server gave',
  )
})
