import * as z from 'zod'
import { clip } from '@/lib/common/format'
import { didYouMean } from '@/lib/common/nearest'
import { looksSecret } from '@/lib/common/secrets'
import { booleanField, labelField, strictFields, valueField, wholeNumber } from './fields'
import { MODEL_APIS, PROVIDERS } from './providers'

const usdPerMillion = valueField(z.number().nonnegative())

const priceSchema = strictFields({
  input: usdPerMillion,
  output: usdPerMillion,
  cachedInput: usdPerMillion.optional().describe('Defaults to the input price.'),
  cacheWrite: usdPerMillion.optional().describe('Defaults to the input price.'),
})

// These messages never repeat the value, which may be a key put in the wrong place.
export const baseUrlField = z.string().superRefine((text, context) => {
  const url = URL.parse(text)

  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    context.addIssue({ code: 'custom', message: 'Write a URL such as http://127.0.0.1:11434/v1.' })
  } else if (url.username || url.password || url.search || url.hash || looksSecret(text)) {
    context.addIssue({
      code: 'custom',
      message:
        'A base URL cannot hold a user name, a password, a key or a query. ' +
        'Put the key in an environment variable, and name that variable in apiKeyEnv.',
    })
  }
})

export const keyVariableField = z
  .string()
  .refine(
    (name) =>
      /^[A-Za-z_]\w{0,99}$/.test(name) &&
      !/^(?=.*\d)[a-zA-Z\d]{24,}$/.test(name) &&
      !looksSecret(name),
    'Give the name of an environment variable, such as OPENAI_API_KEY, and never the key itself.',
  )

const modelSettingsSchema = strictFields({
  api: z.enum(MODEL_APIS),
  id: labelField,
  baseUrl: baseUrlField.optional(),
  apiKeyEnv: keyVariableField.optional().describe('The variable that holds the key.'),
  maxOutputTokens: wholeNumber(1, 1_000_000).optional(),
  temperature: valueField(z.number().min(0).max(2)).optional(),
  stream: booleanField.optional(),
  price: priceSchema.optional().describe('USD per million tokens.'),
})

/** The two parts of `PROVIDER/MODEL-ID`, or null for any other value. */
export function parseShorthand(value: unknown): { provider: string; id: string } | null {
  const [, provider, id] = (typeof value === 'string' && /^([^/]+)\/(\S+)$/.exec(value)) || []
  return provider === undefined || id === undefined ? null : { provider, id }
}

export function describeUnknownProvider(name: string, known: Iterable<string>): string {
  return `Unknown provider "${clip(name, 60)}".${didYouMean(name, [...known])}`
}

/** The name of a provider that an admin set up is expanded before this is checked. */
const shorthandField = z
  .string()
  .max(200)
  .superRefine((text, context) => {
    const provider = parseShorthand(text)?.provider

    if (provider === undefined) {
      context.addIssue({
        code: 'custom',
        message: 'Write PROVIDER/MODEL-ID, such as openai/gpt-5.',
      })
    } else if (!PROVIDERS.has(provider)) {
      const message = describeUnknownProvider(provider, PROVIDERS.keys())
      context.addIssue({ code: 'custom', message })
    }
  })

export const modelSchema = z.union([modelSettingsSchema, shorthandField], {
  error: 'Write PROVIDER/MODEL-ID, or an object with "api" and "id".',
})

export type Price = z.infer<typeof priceSchema>
export type ModelSettings = z.infer<typeof modelSettingsSchema>
export type ModelDefinition = z.infer<typeof modelSchema>
