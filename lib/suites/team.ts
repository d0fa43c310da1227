import { DEFAULT_AGENT_LIMITS } from './defaults'
import type { Helper, Team } from './team-schema'

/** What can be asked of a team's definition. Safe to import in the browser. */

export const BUILT_IN_ROLES = ['researcher', 'analyst', 'synthesiser'] as const

/** Stands for a model in a team that is played offline. */
export const SCRIPTED_MODEL = 'scripted'

/** The same for every composition, so that a sweep compares them on equal terms. */
export const DEFAULT_TEAM_LIMITS = { ...DEFAULT_AGENT_LIMITS, steps: 50 }

export const isBuiltInRole = (role: string): role is (typeof BUILT_IN_ROLES)[number] =>
  BUILT_IN_ROLES.some((known) => known === role)

const expand = (helper: string | Helper): Helper =>
  typeof helper === 'string' ? { role: helper } : helper

export function helpersOf(team: Pick<Team, 'helpers'>): Helper[] {
  return team.helpers.map(expand)
}

export function holdsTools({ role, tools }: Helper): boolean {
  return tools ?? role === 'researcher'
}

export function rolesOf(team: Team): string[] {
  return helpersOf(team).map(({ role }) => role)
}

/** The same team with only these helpers, in its own order. Its name and version are unchanged. */
export function withHelpers<Whole extends Team>(team: Whole, roles: readonly string[]): Whole {
  return { ...team, helpers: team.helpers.filter((helper) => roles.includes(expand(helper).role)) }
}
