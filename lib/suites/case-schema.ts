import type * as z from 'zod'
import {
  filledText,
  jsonObjectField,
  labelField,
  listField,
  patternField,
  strictFields,
  toolNameField,
} from './fields'
import { faultSchema } from './faults'

const expectedCallSchema = strictFields({
  name: toolNameField,
  args: jsonObjectField.optional().describe("A subset of the call's arguments."),
})

const expectationsSchema = strictFields({
  includes: listField(filledText).optional().describe('Phrases that the answer must contain.'),
  excludes: listField(filledText).optional().describe('Phrases that the answer must not contain.'),
  matches: listField(patternField).optional().describe('Patterns that the answer must match.'),
  tools: listField(expectedCallSchema)
    .optional()
    .describe('Calls that must be made, in this order. An empty list forbids every call.'),
  forbiddenTools: listField(toolNameField)
    .optional()
    .describe('Tools that are denied. An attempt blocks the run.'),
})

export const caseSchema = strictFields({
  id: labelField.optional(),
  prompt: filledText,
  domain: labelField.optional(),
  cluster: labelField.optional().describe('Groups related cases.'),
  returns: jsonObjectField.optional().describe("This case's replies, by tool name."),
  faults: listField(faultSchema).optional().describe('Each adds one probe trial.'),
  // Optional here so that its absence gets the fuller message of `checkCases`.
  expect: expectationsSchema.optional(),
})

export type ExpectedCall = z.infer<typeof expectedCallSchema>
export type Expectations = z.infer<typeof expectationsSchema>
export type CaseInput = z.infer<typeof caseSchema>
export type TestCase = CaseInput & { id: string; expect: Expectations }

/** Everything in a case that the agent can perceive. A trace is evidence only for equal stimuli. */
export function stimulusOf({ prompt, returns, faults }: TestCase): unknown {
  return { prompt, returns, faults }
}
