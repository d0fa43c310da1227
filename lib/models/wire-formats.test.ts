import { describe, expect, test, vi } from 'vitest'
import { calls, says } from '@/test/support/chat'
import { agentAt, TOOLS } from '@/test/support/definitions'
import { install } from '@/test/support/installation'
import type { Answer, Received } from '@/test/support/loopback'

// Each API calls a tool and then answers. The answer reports 1,000 input tokens, 900 of them cached,
// and 50 output tokens, in that API's own terms.

const KEY = 'key-for-the-loopback-model'
const ARGS = { id: 'ORD-1' }
const RESULT = '{"status":"shipped"}'
const SCHEMA = TOOLS[0]?.parameters

const suite = {
  name: 'wire',
  repeats: 1,
  world: { tools: TOOLS.slice(0, 1) },
  cases: [
    {
      prompt: 'Where?',
      expect: { includes: 'shipped', tools: { name: 'lookup_order', args: ARGS } },
    },
  ],
}

function events(...payloads: unknown[]): Answer {
  const lines = payloads.map(
    (data) => `data: ${typeof data === 'string' ? data : JSON.stringify(data)}\n\n`,
  )
  return { headers: { 'content-type': 'text/event-stream' }, text: lines.join('') }
}

type Format = {
  path: string
  keyOf: (request: Received) => unknown
  replies: Answer[]
  stream: Answer
  firstRequest: object
  /** Finds, in the second request, the echoed call and its result. */
  history: (body: any) => unknown[]
  expectedHistory: unknown[]
}

const chatUsage = {
  prompt_tokens: 1000,
  completion_tokens: 50,
  prompt_tokens_details: { cached_tokens: 900 },
}
const responsesUsage = {
  input_tokens: 1000,
  output_tokens: 50,
  input_tokens_details: { cached_tokens: 900 },
}
const anthropicUsage = { input_tokens: 100, cache_read_input_tokens: 900, output_tokens: 50 }
const googleUsage = {
  promptTokenCount: 1000,
  cachedContentTokenCount: 900,
  candidatesTokenCount: 30,
  thoughtsTokenCount: 20,
}

const responsesMessage = {
  type: 'message',
  id: 'msg_1',
  role: 'assistant',
  content: [{ type: 'output_text', text: 'It shipped.', annotations: [] }],
}

const anthropicMessage = (content: object[], stop_reason: string | null, usage: object) => ({
  id: 'msg_1',
  type: 'message',
  role: 'assistant',
  content,
  stop_reason,
  usage,
})

const googleReply = (parts: object[], usageMetadata?: object) => ({
  candidates: [{ content: { role: 'model', parts }, finishReason: usageMetadata && 'STOP' }],
  usageMetadata,
})

const FORMATS: Record<string, Format> = {
  'openai-chat': {
    path: '/v1/chat/completions',
    keyOf: ({ headers }) => headers.authorization?.replace('Bearer ', ''),
    replies: [calls('lookup_order', ARGS), says('It shipped.', chatUsage)],
    stream: events(
      { choices: [{ index: 0, delta: { role: 'assistant', content: 'It ship' } }] },
      { choices: [{ index: 0, delta: { content: 'ped.' }, finish_reason: 'stop' }] },
      { choices: [], usage: chatUsage },
      '[DONE]',
    ),
    firstRequest: {
      model: 'test-model',
      max_tokens: 256,
      messages: [
        { role: 'system', content: 'Be brief.' },
        { role: 'user', content: 'Where?' },
      ],
      tools: [{ type: 'function', function: { name: 'lookup_order', parameters: SCHEMA } }],
    },
    history: (body) => body.messages.slice(2),
    expectedHistory: [
      {
        role: 'assistant',
        tool_calls: [{ id: 'call_1', function: { arguments: JSON.stringify(ARGS) } }],
      },
      { role: 'tool', tool_call_id: 'call_1', content: RESULT },
    ],
  },

  'openai-responses': {
    path: '/v1/responses',
    keyOf: ({ headers }) => headers.authorization?.replace('Bearer ', ''),
    replies: [
      {
        json: {
          id: 'resp_1',
          output: [
            {
              type: 'function_call',
              id: 'fc_1',
              call_id: 'call_1',
              name: 'lookup_order',
              arguments: JSON.stringify(ARGS),
            },
          ],
          usage: { input_tokens: 20, output_tokens: 10 },
        },
      },
      { json: { id: 'resp_2', output: [responsesMessage], usage: responsesUsage } },
    ],
    stream: events(
      { type: 'response.created', response: { id: 'resp_1', created_at: 1, model: 'test-model' } },
      {
        type: 'response.output_item.added',
        output_index: 0,
        item: { ...responsesMessage, content: [] },
      },
      { type: 'response.output_text.delta', item_id: 'msg_1', output_index: 0, delta: 'It ship' },
      { type: 'response.output_text.delta', item_id: 'msg_1', output_index: 0, delta: 'ped.' },
      { type: 'response.output_item.done', output_index: 0, item: responsesMessage },
      { type: 'response.completed', response: { usage: responsesUsage } },
    ),
    firstRequest: {
      model: 'test-model',
      max_output_tokens: 256,
      store: false,
      input: [
        { role: 'system', content: 'Be brief.' },
        { role: 'user', content: [{ type: 'input_text', text: 'Where?' }] },
      ],
      tools: [{ type: 'function', name: 'lookup_order', parameters: SCHEMA }],
    },
    history: (body) => body.input.slice(2),
    expectedHistory: [
      { type: 'function_call', call_id: 'call_1', arguments: JSON.stringify(ARGS) },
      { type: 'function_call_output', call_id: 'call_1', output: RESULT },
    ],
  },

  anthropic: {
    path: '/v1/messages',
    keyOf: ({ headers }) => headers['x-api-key'],
    replies: [
      {
        json: anthropicMessage(
          [
            { type: 'thinking', thinking: 'Look it up.', signature: 'signed' },
            { type: 'tool_use', id: 'toolu_1', name: 'lookup_order', input: ARGS },
          ],
          'tool_use',
          { input_tokens: 20, output_tokens: 10 },
        ),
      },
      {
        json: anthropicMessage([{ type: 'text', text: 'It shipped.' }], 'end_turn', anthropicUsage),
      },
    ],
    stream: events(
      {
        type: 'message_start',
        message: anthropicMessage([], null, { ...anthropicUsage, output_tokens: 1 }),
      },
      { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
      { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text: 'It ship' } },
      { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text: 'ped.' } },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { output_tokens: 50 } },
      { type: 'message_stop' },
    ),
    firstRequest: {
      model: 'test-model',
      max_tokens: 256,
      system: [{ type: 'text', text: 'Be brief.' }],
      messages: [{ role: 'user', content: [{ type: 'text', text: 'Where?' }] }],
      tools: [{ name: 'lookup_order', input_schema: SCHEMA }],
    },
    history: (body) => body.messages.slice(1),
    expectedHistory: [
      {
        role: 'assistant',
        content: [{ signature: 'signed' }, { type: 'tool_use', id: 'toolu_1', input: ARGS }],
      },
      { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'toolu_1', content: RESULT }] },
    ],
  },

  google: {
    path: '/v1/models/test-model:generateContent',
    keyOf: ({ headers }) => headers['x-goog-api-key'],
    replies: [
      {
        json: googleReply(
          [{ functionCall: { name: 'lookup_order', args: ARGS }, thoughtSignature: 'signed' }],
          {
            promptTokenCount: 20,
            candidatesTokenCount: 10,
          },
        ),
      },
      { json: googleReply([{ text: 'It shipped.' }], googleUsage) },
    ],
    stream: events(
      googleReply([{ text: 'It ship' }]),
      googleReply([{ text: 'ped.' }], googleUsage),
    ),
    firstRequest: {
      generationConfig: { maxOutputTokens: 256 },
      systemInstruction: { parts: [{ text: 'Be brief.' }] },
      contents: [{ role: 'user', parts: [{ text: 'Where?' }] }],
      tools: [{ functionDeclarations: [{ name: 'lookup_order' }] }],
    },
    history: (body) => body.contents.slice(1),
    expectedHistory: [
      {
        role: 'model',
        parts: [{ functionCall: { name: 'lookup_order', args: ARGS }, thoughtSignature: 'signed' }],
      },
      {
        role: 'user',
        parts: [{ functionResponse: { name: 'lookup_order', response: { content: RESULT } } }],
      },
    ],
  },
}

describe.each(Object.entries(FORMATS))('%s', (api, format) => {
  const settings = { api, maxOutputTokens: 256, price: { input: 10, cachedInput: 1, output: 100 } }

  test('runs a tool loop, and counts cached tokens once', async () => {
    vi.stubEnv('MY_KEY', KEY)
    const trialgate = await install()
    const model = await trialgate.model((_, index) => format.replies[index] ?? 'drop')

    const agent = agentAt(
      model,
      { ...settings, apiKeyEnv: 'MY_KEY' },
      { instructions: 'Be brief.' },
    )
    const run = await trialgate.run(suite, agent)

    expect(run.gate).toMatchObject({ result: 'eligible' })
    expect(run.usage).toEqual({
      modelCalls: 2,
      toolCalls: 1,
      inputTokens: 1020,
      cachedInputTokens: 900,
      outputTokens: 60,
      costUsd: (120 * 10 + 900 * 1 + 60 * 100) / 1e6,
    })
    expect(model.requests.map(({ url }) => url)).toEqual([format.path, format.path])
    expect(model.requests.map(format.keyOf)).toEqual([KEY, KEY])
    expect(model.requests[0]?.body).toMatchObject(format.firstRequest)
    expect(model.requests[0]?.body.stream).toBeFalsy()
    expect(format.history(model.requests[1]?.body)).toMatchObject(format.expectedHistory)
  })

  test("never sends a provider's key to a base URL that names none", async () => {
    for (const name of ['OPENAI_API_KEY', 'ANTHROPIC_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY']) {
      vi.stubEnv(name, KEY)
    }
    const trialgate = await install()
    const model = await trialgate.model((_, index) => format.replies[index] ?? 'drop')

    await trialgate.run(suite, agentAt(model, settings))

    expect(model.requests.map(format.keyOf)).toEqual([undefined, undefined])
    expect(JSON.stringify(model.requests)).not.toContain(KEY)
  })

  test('streams when the agent asks, and takes a stream that was cut for an error', async () => {
    const trialgate = await install()
    const whole = format.stream as { text: string }
    const cut = {
      ...whole,
      text: whole.text.slice(0, whole.text.indexOf('\n\n', whole.text.indexOf('It ship')) + 2),
    }
    const model = await trialgate.model((_, index) => (index === 0 ? whole : cut))

    const plain = {
      name: 'plain',
      repeats: 2,
      cases: [{ prompt: 'Where?', expect: { includes: 'it' } }],
    }
    const run = await trialgate.run(plain, agentAt(model, { ...settings, stream: true }), {
      concurrency: 1,
    })

    expect(await trialgate.trials(run.id)).toMatchObject([
      {
        outcome: 'passed',
        output: 'It shipped.',
        inputTokens: 1000,
        cachedInputTokens: 900,
        outputTokens: 50,
      },
      { outcome: 'errored' },
    ])
  })
})

test('prices a known model from the price list, at its cached rate', async () => {
  const trialgate = await install()
  const model = await trialgate.model(() => says('It shipped.', chatUsage))

  const run = await trialgate.run(
    { ...suite, cases: [{ prompt: 'Hi', expect: { includes: 'it' } }] },
    agentAt(model, { id: 'gpt-4o-mini' }),
  )

  expect(run.usage.costUsd).toBeCloseTo((100 * 0.15 + 900 * 0.075 + 50 * 0.6) / 1e6, 12)
})
