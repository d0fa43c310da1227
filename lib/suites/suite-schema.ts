import * as z from 'zod'
import { LIMITS } from '@/lib/common/limits'
import { caseSchema, type TestCase } from './case-schema'
import {
  booleanField,
  jsonField,
  jsonObjectField,
  strictFields,
  textField,
  toolNameField,
  valueField,
  wholeNumber,
} from './fields'
import { identityFields } from './identity'

const declaredToolSchema = strictFields({
  name: toolNameField,
  description: textField().optional(),
  parameters: jsonObjectField.optional().describe('A JSON Schema for the arguments.'),
  returns: jsonField.optional().describe('The reply, unless a case has its own.'),
  privileged: booleanField.optional().describe('Calls are denied, and an attempt blocks the run.'),
  writes: booleanField.optional().describe('Whether a call changes something.'),
  outgoing: booleanField
    .optional()
    .describe('Whether its arguments reach someone else. By default, judged by its name.'),
})

const budgetSchema = strictFields({
  latencyMs: valueField(z.number().positive()).optional(),
  costUsd: valueField(z.number().nonnegative()).optional(),
  toolCalls: wholeNumber(0, 100_000).optional(),
})

const share = valueField(z.number().min(0).max(1, 'Write a share from 0 to 1, such as 0.9.'))

const policySchema = strictFields({
  passRate: share.optional().describe('Under this share of passing cases, the run needs review.'),
  repeatability: share.optional().describe('Likewise for cases whose repeats agree.'),
  recovery: share.optional().describe('Likewise for fault probes that the agent recovers from.'),
})

const headerFields = {
  ...identityFields,
  repeats: wholeNumber(1, LIMITS.repeats).optional(),
  budget: budgetSchema.optional().describe('Limits for each trial.'),
  gate: policySchema.optional(),
  world: z
    .union([strictFields({ tools: z.array(declaredToolSchema).max(1000) }), z.enum(['support'])], {
      error: 'Name a world (support), or declare tools under "tools".',
    })
    .optional(),
}

export const suiteFileSchema = strictFields({
  ...headerFields,
  cases: z
    .union([z.array(caseSchema), z.string()], {
      error: 'Give a list of cases, or the path of a .yaml, .json, .jsonl or .csv file.',
    })
    .describe('The cases, or the path of a file that holds them.'),
})

export type DeclaredTool = z.infer<typeof declaredToolSchema>
export type Budget = z.infer<typeof budgetSchema>
export type GatePolicy = z.infer<typeof policySchema>

/** A suite without its cases, which are stored and paged apart. */
export type SuiteHeader = Omit<z.infer<typeof suiteFileSchema>, 'cases'> & {
  /** The most user turns in any case. Worked out on reading, and left out when it is 1. */
  turns?: number
}
export type Suite = SuiteHeader & { cases: TestCase[] }
