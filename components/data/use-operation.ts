import { hashKey, keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query'
import type { InputOf, OutputOf } from '@/lib/operations/operation'
import type { Queries } from '@/lib/operations/queries'

export type QueryInput<Name extends keyof Queries> = InputOf<Queries[Name]>
export type QueryOutput<Name extends keyof Queries> = OutputOf<Queries[Name]>

/** What the server loaded for the first paint, and the input that it answers. */
export type Preloaded<Name extends keyof Queries> = {
  input: QueryInput<Name>
  data: QueryOutput<Name>
}

type Options<Name extends keyof Queries> = {
  preloaded?: Preloaded<Name>
  /** Milliseconds until the next read, given the last one. */
  pollEvery?: (data: QueryOutput<Name> | undefined) => number
  /** A change in it reads again. */
  revision?: string
  /** Shows the last input's data while the next loads. */
  keepPrevious?: boolean
  enabled?: boolean
}

async function fetchQuery<Output>(
  name: string,
  input: unknown,
  signal: AbortSignal,
): Promise<Output> {
  const search = new URLSearchParams({ input: JSON.stringify(input) })
  const response = await fetch(`/api/query/${name}?${search.toString()}`, { signal }).catch(() => {
    throw new Error('The server cannot be reached. What you see may be out of date.')
  })

  const body = await response.json()
  if (!response.ok) throw new Error(body.error)
  return body
}

/** Reads from an operation, and keeps the result fresh. */
export function useOperation<Name extends keyof Queries>(
  name: Name,
  input: QueryInput<Name>,
  { preloaded, pollEvery, revision, keepPrevious, enabled }: Options<Name> = {},
): UseQueryResult<QueryOutput<Name>> {
  const isPreloaded = preloaded !== undefined && hashKey([preloaded.input]) === hashKey([input])

  return useQuery<QueryOutput<Name>>({
    queryKey: [name, input, revision],
    queryFn: ({ signal }) => fetchQuery(name, input, signal),
    initialData: isPreloaded ? preloaded.data : undefined,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    refetchInterval: pollEvery && ((query) => pollEvery(query.state.data)),
    enabled,
  })
}
