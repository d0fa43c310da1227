import { expect, test } from 'vitest'
import { agentFileSchema, type ModelAgentDefinition } from '@/lib/suites/agent-schema'
import { PROVIDERS } from '@/lib/suites/providers'
import { definitionFrom, fieldsOf } from './agent-fields'

test.each([
  { model: 'openrouter/vendor/model' },
  { model: { ...PROVIDERS.get('groq'), id: 'm', temperature: 0 } },
  {
    version: '1.0',
    description: 'A bot.',
    instructions: '  Keep\nthis spacing.\n',
    domains: ['billing, refunds', 'privacy'],
    production: true,
    limits: { steps: 3, tokens: 900, seconds: 0.5 },
    model: {
      api: 'anthropic',
      id: 'm',
      baseUrl: 'http://127.0.0.1:1/v1',
      apiKeyEnv: 'MY_KEY',
      maxOutputTokens: 64,
      stream: true,
      price: { input: 0, output: 15, cachedInput: 0.3, cacheWrite: 3.75 },
    },
  },
])('an agent comes out of its form as it went in: %#', (rest) => {
  const definition = agentFileSchema.parse({
    name: 'bot',
    kind: 'model',
    ...rest,
  }) as ModelAgentDefinition
  const fields = fieldsOf(definition)

  expect(definitionFrom((name) => fields[name])).toEqual(definition)
})
