import * as z from 'zod'
import { booleanField, filledText, listField, strictFields } from './fields'
import { type ModelDefinition, modelSchema } from './model-schema'
import { BUILT_IN_ROLES, helpersOf, isBuiltInRole, SCRIPTED_MODEL } from './team'

/** The other actors of a trace. */
const RESERVED = new Set(['agent', 'manager', 'user', 'world', 'judge', 'trialgate'])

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

const helpersField = listField(
  z.union([roleField, helperSchema], { error: 'Name a role, or give an object with "role".' }),
).superRefine((helpers, context) => {
  const seen = new Set<string>()
  const refuse = (message: string, ...path: number[]): void =>
    context.addIssue({ code: 'custom', message, path })

  if (helpers.length > 12) refuse('A team has at most 12 helpers.')
  for (const [index, { role, instructions }] of helpersOf({ helpers }).entries()) {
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
