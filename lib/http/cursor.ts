import * as z from 'zod'
import { TrialgateError } from '@/lib/common/errors'
import { parseArguments } from '@/lib/trace/tool-arguments'

type Item = { id?: unknown; sequence?: unknown }
type Page = { total: number; pageSize: number } & Record<string, unknown>

/** The last item that was given, and the place in the list where it then stood. */
const cursorSchema = z.object({ after: z.string(), place: z.number().int().min(0) })

/** How far an item may have moved between two requests and still be found. */
const PAGES_SEARCHED = [0, 1, -1, 2, 3, 4]

const keyOf = ({ id, sequence }: Item): string => String(id ?? sequence)

function decode(cursor: unknown): z.infer<typeof cursorSchema> {
  const parsed = cursorSchema.safeParse(
    parseArguments(Buffer.from(String(cursor), 'base64url').toString()),
  )
  if (parsed.success) return parsed.data

  throw new TrialgateError(
    'invalid_input',
    'This cursor is not one that the server gave. Pass "nextCursor" unchanged.',
  )
}

/**
 * Reads one stretch of a paged operation's list. A cursor names the last item given, so entries that
 * are added or removed in front of it meanwhile neither repeat an item nor skip one.
 */
export async function readAfter(
  readPage: (page: number) => Promise<unknown>,
  list: string,
  { cursor, limit }: { cursor?: unknown; limit?: number },
): Promise<Record<string, unknown> & { nextCursor: string | null }> {
  const pages = new Map<number, Promise<Page>>()
  const pageAt = (index: number): Promise<Page> => {
    const page = pages.get(index) ?? (readPage(index + 1) as Promise<Page>)
    pages.set(index, page)
    return page
  }
  const itemsAt = async (index: number): Promise<Item[]> => (await pageAt(index))[list] as Item[]

  const { pageSize, ...rest } = await pageAt(0)

  async function findStart({ after, place }: z.infer<typeof cursorSchema>): Promise<number> {
    for (const index of PAGES_SEARCHED.map((step) => Math.floor(place / pageSize) + step)) {
      const found =
        index < 0 ? -1 : (await itemsAt(index)).findIndex((item) => keyOf(item) === after)
      if (found >= 0) return index * pageSize + found + 1
    }
    // The item itself has left the list, so the next one stands in its place.
    return place
  }

  const start = cursor === undefined || cursor === null ? 0 : await findStart(decode(cursor))
  const size = Math.min(limit ?? pageSize, pageSize)
  const index = Math.floor(start / pageSize)
  const head = (await itemsAt(index)).slice(start % pageSize)
  const items = (
    head.length < size && start % pageSize > 0 ? [...head, ...(await itemsAt(index + 1))] : head
  ).slice(0, size)

  const last = items.at(-1)
  const end = start + items.length
  const next =
    last && end < rest.total ? JSON.stringify({ after: keyOf(last), place: end - 1 }) : null
  return { ...rest, [list]: items, nextCursor: next && Buffer.from(next).toString('base64url') }
}
