import * as z from 'zod'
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
const baseUrlField = z.string().superRefine((text, context) => {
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

const keyVariableField = z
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

const shorthandField = z
  .string()
  .max(200)
  .superRefine((text, context) => {
    const provider = /^([^/]+)\/\S+$/.exec(text)?.[1]

    if (provider === undefined) {
      context.addIssue({
        code: 'custom',
        message: 'Write PROVIDER/MODEL-ID, such as openai/gpt-5.',
      })
    } else if (!PROVIDERS.has(provider)) {
      const hint = didYouMean(provider, [...PROVIDERS.keys()])
      context.addIssue({ code: 'custom', message: `Unknown provider "${provider}".${hint}` })
    }
  })

export const modelSchema = z.union([modelSettingsSchema, shorthandField], {
  error: 'Write PROVIDER/MODEL-ID, or an object with "api" and "id".',
})

export type Price = z.infer<typeof priceSchema>
export type ModelSettings = z.infer<typeof modelSettingsSchema>
export type ModelDefinition = z.infer<typeof modelSchema>
