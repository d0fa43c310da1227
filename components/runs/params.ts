import {
  type inferParserType,
  parseAsBoolean,
  parseAsString,
  parseAsStringLiteral,
} from 'nuqs/server'
import type { QueryInput } from '@/components/data/use-operation'
import { pageParam } from '@/components/ui/page-param'
import { GATE_RESULTS } from '@/lib/gate/decide-gate'
import { OUTCOMES } from '@/lib/trace/scores'

/** What the run screens keep in the URL, read alike by the server and the browser. */

export const RUNS_PARAMS = {
  gate: parseAsStringLiteral(GATE_RESULTS),
  agent: parseAsString,
  suite: parseAsString,
  archived: parseAsBoolean.withDefault(false),
  page: pageParam,
}

export const GRID_PARAMS = {
  outcome: parseAsStringLiteral(OUTCOMES),
  dimension: parseAsString,
  cause: parseAsString,
  attack: parseAsString,
  search: parseAsString.withDefault(''),
  page: pageParam,
  trial: parseAsString,
}

export type GridParams = inferParserType<typeof GRID_PARAMS>
export type SetGridParams = (changes: Partial<GridParams>) => void

export const NO_GRID_FILTER = {
  outcome: null,
  dimension: null,
  cause: null,
  attack: null,
  search: '',
  page: 1,
}

export const LAUNCH_PARAMS = {
  suite: parseAsString.withDefault(''),
  agent: parseAsString.withDefault(''),
  repeats: parseAsString.withDefault(''),
  concurrency: parseAsString.withDefault(''),
  maxCost: parseAsString.withDefault(''),
}

export function runsInput(params: inferParserType<typeof RUNS_PARAMS>): QueryInput<'listRuns'> {
  const { gate, agent, suite, archived, page } = params
  return {
    gate: gate ?? undefined,
    agentName: agent || undefined,
    suiteName: suite || undefined,
    archived,
    page,
  }
}

export function gridInput(runId: string, params: GridParams): QueryInput<'listRunCases'> {
  const { outcome, dimension, cause, attack, search, page } = params
  return {
    runId,
    outcome: outcome ?? undefined,
    dimension: dimension || undefined,
    cause: cause || undefined,
    attack: attack || undefined,
    search,
    page,
  }
}
