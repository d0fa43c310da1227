import * as z from 'zod'
import { DEFAULT_AGENT_LIMITS } from './defaults'
import { booleanField, filledText, listField, strictFields } from './fields'
import { type ModelDefinition, modelSchema } from './model-schema'

export const BUILT_IN_ROLES = ['researcher', 'analyst', 'synthesiser'] as const

/** Stands for a model in a team that is played offline. */
export const SCRIPTED_MODEL = 'scripted'

/** The same for every composition, so that a sweep compares them on equal terms. */
export const DEFAULT_TEAM_LIMITS = { ...DEFAULT_AGENT_LIMITS, steps: 50 }

/** The other actors of a trace. */
const RESERVED = new Set(['agent', 'manager', 'user', 'world', 'judge', 'trialgate'])

export const isBuiltInRole = (role: string): role is (typeof BUILT_IN_ROLES)[number] =>
  BUILT_IN_ROLES.some((known) => known === role)

const roleField = z
  .string()
  .regex(/^[a-z][a-z\d_-]{0,39}$/, 'A role is up to 40 small letters, digits, "_" and "-".')
  .refine((role) => !RESERVED.has(role), 'A trace uses this name already. Choose another.')

const helperSchema = strictFields({
  role: roleField,
  instructions: filledText.optional().describe('Needed for a role that is not built in.'),
  model: modelSchema.optional().describe("By default, the manager's."),
  tools: booleanField
    .optional()
    .describe("Whether it holds the world's tools. By default, only the researcher does."),
})

export type Helper = z.infer<typeof helperSchema>

const expand = (helper: string | Helper): Helper =>
  typeof helper === 'string' ? { role: helper } : helper

const helpersField = listField(
  z.union([roleField, helperSchema], { error: 'Name a role, or give an object with "role".' }),
).superRefine((helpers, context) => {
  const seen = new Set<string>()
  const refuse = (message: string, ...path: number[]): void =>
    context.addIssue({ code: 'custom', message, path })

  if (helpers.length > 12) refuse('A team has at most 12 helpers.')
  for (const [index, { role, instructions }] of helpers.map(expand).entries()) {
    if (seen.has(role)) refuse(`The role "${role}" is listed twice. Keep one.`, index)
    if (!isBuiltInRole(role) && instructions === undefined) {
      refuse(
        `"${role}" is not a built-in role (${BUILT_IN_ROLES.join(', ')}). Give it instructions.`,
        index,
      )
    }
    seen.add(role)
  }
})

/** What `kind: team` has in place of a model agent's `kind` and `model`. */
export const teamFields = {
  kind: z.literal('team'),
  model: z.union([...modelSchema.options, z.literal(SCRIPTED_MODEL)], {
    error: 'Write PROVIDER/MODEL-ID, or an object with "api" and "id".',
  }),
  helpers: helpersField.describe('Each gives the manager the tool delegate_to_ROLE.'),
}

export type Team = { model: ModelDefinition; helpers: (string | Helper)[] }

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
