import { type inferParserType, parseAsBoolean, parseAsString } from 'nuqs/server'
import type { QueryInput } from '@/components/data/use-operation'
import { pageParam } from '@/components/ui/page-param'

/** What the sweep screens keep in the URL. */

export const SWEEPS_PARAMS = {
  search: parseAsString.withDefault(''),
  archived: parseAsBoolean.withDefault(false),
  page: pageParam,
}

export const SWEEP_PARAMS = {
  /** A metric's key. */
  sort: parseAsString.withDefault('composite'),
  ascending: parseAsBoolean.withDefault(false),
  /** The metric in the charts. */
  metric: parseAsString.withDefault('composite'),
  /** The run whose graph is shown. */
  graph: parseAsString,
}

export function sweepsInput({
  search,
  ...rest
}: inferParserType<typeof SWEEPS_PARAMS>): QueryInput<'listSweeps'> {
  return { ...rest, search: search.slice(0, 200) }
}
