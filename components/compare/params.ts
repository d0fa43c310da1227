import {
  createSerializer,
  type inferParserType,
  parseAsFloat,
  parseAsString,
  parseAsStringLiteral,
} from 'nuqs/server'
import type { QueryInput } from '@/components/data/use-operation'
import { pageParam } from '@/components/ui/page-param'

export const CASE_FILTERS = ['regressed', 'fixed', 'flaky', 'unpaired'] as const

export const COMPARE_PARAMS = {
  base: parseAsString,
  candidate: parseAsString,
  margin: parseAsFloat,
  group: parseAsStringLiteral(CASE_FILTERS),
  search: parseAsString.withDefault(''),
  page: pageParam,
  case: parseAsString,
}

export type CompareParams = inferParserType<typeof COMPARE_PARAMS>
export type SetCompareParams = (changes: Partial<CompareParams>) => void

export function compareUrl(base: string | null, candidate: string): string {
  return createSerializer(COMPARE_PARAMS)('/compare', { base, candidate })
}

export function comparisonInput(
  baseId: string,
  candidateId: string,
  { margin, group, search, page }: CompareParams,
): QueryInput<'listComparedCases'> {
  return {
    baseId,
    candidateId,
    margin: margin ?? undefined,
    group: group ?? undefined,
    search,
    page,
  }
}
