import * as z from 'zod'
import { looksSecret } from '@/lib/common/secrets'
import { listField, textField } from './fields'
import { keyVariableField } from './model-schema'

/** The keys that say how to reach a program of the user's: an agent, or an MCP server. */

// These messages never repeat the value, which may hold a key.
const urlField = z.string().superRefine((text, context) => {
  const url = URL.parse(text)

  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    context.addIssue({ code: 'custom', message: 'Write a URL such as http://127.0.0.1:8000/.' })
  } else if (url.username || url.password || looksSecret(text)) {
    context.addIssue({
      code: 'custom',
      message:
        'A URL cannot hold a user name, a password or a key. ' +
        'Put the key in an environment variable, and name that variable in tokenEnv.',
    })
  }
})

export const endpointFields = {
  url: urlField,
  tokenEnv: keyVariableField.optional().describe('The variable that holds a bearer token.'),
}

const argumentField = textField(
  z
    .string()
    .refine((text) => !text.includes('\0'), 'It cannot hold a NUL character.')
    .refine((text) => !looksSecret(text), 'This looks like a key. Pass it through "env".'),
)

export const programFields = {
  command: z
    .array(argumentField, {
      error: 'Write the command as a list, such as [python3, agent.py]. No shell is used.',
    })
    .refine(([program]) => Boolean(program), 'Name a program first.')
    .describe('The program and its arguments.'),
  env: listField(keyVariableField)
    .optional()
    .describe('The names of the variables that it gets. It gets no others.'),
  cwd: textField().optional().describe("Where it runs. By default, in this file's folder."),
}

export type Endpoint = z.infer<z.ZodObject<typeof endpointFields>>
export type Program = z.infer<z.ZodObject<typeof programFields>>
