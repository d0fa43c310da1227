import {
  type inferParserType,
  parseAsBoolean,
  parseAsNumberLiteral,
  parseAsString,
  parseAsStringLiteral,
} from 'nuqs/server'
import type { QueryInput } from '@/components/data/use-operation'
import { pageParam } from '@/components/ui/page-param'
import { RELEASE_STATES } from '@/lib/gate/release-state'

export const AGES_IN_DAYS = [1, 3, 7, 30] as const

/** Reviews come at a person's pace. */
export const POLL_MS = 3000

/** What the list of releases keeps in the URL, read alike by the server and the browser. */
export const RELEASES_PARAMS = {
  inbox: parseAsBoolean.withDefault(false),
  state: parseAsStringLiteral(RELEASE_STATES),
  domain: parseAsString,
  age: parseAsNumberLiteral(AGES_IN_DAYS),
  page: pageParam,
}

export function releasesInput(
  params: inferParserType<typeof RELEASES_PARAMS>,
): QueryInput<'listReleases'> {
  const { inbox, state, domain, age, page } = params
  return {
    inbox,
    state: state ?? undefined,
    domain: domain || undefined,
    olderThanDays: age ?? undefined,
    page,
  }
}

export const trialUrl = (runId: string | null, trialId: string): string =>
  `/runs/${runId}?trial=${trialId}`
