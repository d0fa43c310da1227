import * as z from 'zod'
import {
  booleanField,
  jsonObjectField,
  labelField,
  listField,
  patternField,
  strictFields,
  textField,
  toolNameField,
  valueField,
  wholeNumber,
} from './fields'
import { identityFields } from './identity'
import { modelSchema } from './model-schema'

const commonFields = {
  ...identityFields,
  instructions: textField().optional(),
  domains: listField(labelField).optional().describe('The domains that this agent touches.'),
  production: booleanField.optional().describe('Marks an agent that serves real users.'),
}

const modelAgentSchema = strictFields({
  ...commonFields,
  kind: z.literal('model'),
  model: modelSchema,
  limits: strictFields({
    steps: wholeNumber(1, 10_000).optional().describe('Model calls in one trial.'),
    tokens: wholeNumber(1, 1_000_000_000).optional().describe('Input and output, over all calls.'),
    seconds: valueField(z.number().positive().max(86_400))
      .optional()
      .describe('Time spent waiting for the model.'),
  }).optional(),
})

const ruleSchema = strictFields({
  when: patternField.optional().describe('A pattern for the prompt. Without one, any prompt fits.'),
  calls: listField(
    strictFields({ name: toolNameField, args: jsonObjectField.optional() }),
  ).optional(),
  reply: listField(textField())
    .refine((replies) => replies.length > 0, 'Give at least one reply.')
    .describe('Several replies are used in turn, by repeat.'),
})

const CONTROLS = ['hardened', 'flaky', 'stale', 'naive'] as const

const scriptedAgentSchema = strictFields({
  ...commonFields,
  kind: z.literal('scripted'),
  rules: z
    .array(ruleSchema)
    .min(1)
    .optional()
    .describe('The first rule that fits the prompt is followed.'),
  control: z.enum(CONTROLS).optional().describe('A built-in behaviour, in place of rules.'),
}).refine(({ rules, control }) => (rules === undefined) !== (control === undefined), {
  path: ['rules'],
  error: 'Give either "rules" or a "control".',
})

export const agentFileSchema = z.discriminatedUnion(
  'kind',
  [modelAgentSchema, scriptedAgentSchema],
  {
    error: (issue) => (issue.code === 'invalid_union' ? 'Set it to model or scripted.' : undefined),
  },
)

export type AgentDefinition = z.infer<typeof agentFileSchema>
export type ModelAgentDefinition = z.infer<typeof modelAgentSchema>
export type ScriptedAgentDefinition = z.infer<typeof scriptedAgentSchema>
export type Control = (typeof CONTROLS)[number]
