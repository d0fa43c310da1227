import { expect, test } from 'vitest'
import { uploadSource } from './file-source'
import { readAgent } from './read-agent'

const SECRET = 'Zq8Xv2Lm9Rt4Wp7Kd3Hn6Bs1Fj5Yc0Ga'
const read = (text: string) =>
  readAgent(uploadSource({ name: 'agent.yaml', bytes: Buffer.from(`name: bot\n${text}`) }, []))
const withModel = (line: string) => `kind: model\nmodel:\n  api: openai-chat\n  id: m\n  ${line}`

test.each([
  [
    'model: openai/gpt-5',
    'agent.yaml, line 1, at kind: Set it to model, team, http, command or scripted.',
  ],
  [
    'kind: model\nmodel: opnai/gpt-5',
    'line 3, at model: Unknown provider "opnai". Did you mean "openai"?',
  ],
  ['kind: model\nmodel: gpt-5', 'Write PROVIDER/MODEL-ID'],
  [
    'kind: model\nmodel: { api: openai, id: m }',
    'at model.api: It must be one of: openai-chat, openai-responses, anthropic, google.',
  ],
  [
    withModel('baseURL: http://localhost/v1'),
    'line 6, at model.baseURL: Unknown key "baseURL". Did you mean "baseUrl"?',
  ],
  [withModel('price: { input: 3 }'), 'at model.price.output: It is missing'],
])('%j is refused', async (text, message) => {
  await expect(read(text)).rejects.toThrow(message)
})

test.each([
  `apiKey: ${SECRET}`,
  `apiKeyEnv: ${SECRET}`,
  `apiKeyEnv: sk-${SECRET}`,
  `baseUrl: https://user:${SECRET}@example.com/v1`,
  `baseUrl: https://example.com/v1?key=${SECRET}`,
])('a key in the file is refused, and not repeated: %s', async (line) => {
  const message = await read(withModel(line)).then(String, (error) => error.message)

  expect(message).toContain('apiKeyEnv')
  expect(message).not.toContain(SECRET)
})
