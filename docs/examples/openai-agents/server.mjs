// An agent of the OpenAI Agents SDK behind HTTP. It takes its tools from each trial's MCP URL.
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import {
  Agent,
  assistant,
  MCPServerStreamableHttp,
  run,
  setOpenAIAPI,
  setTracingDisabled,
  system,
  user,
} from '@openai/agents'

// Otherwise the SDK sends a trace of every trial to OpenAI.
setTracingDisabled(true)
setOpenAIAPI('chat_completions')

const AS_ITEM = { system, user, assistant }

async function answer({ messages, mcpUrl }) {
  const tools = new MCPServerStreamableHttp({ url: mcpUrl, name: 'trial' })
  await tools.connect()

  try {
    const agent = new Agent({
      name: 'Support',
      instructions: 'You help the customers of a shop.',
      model: process.env.MODEL ?? 'gpt-5-mini',
      mcpServers: [tools],
    })
    const result = await run(
      agent,
      messages.map(({ role, content }) => AS_ITEM[role](content)),
    )

    const { requests: modelCalls, inputTokens, outputTokens } = result.state.usage
    return { output: result.finalOutput, usage: { modelCalls, inputTokens, outputTokens } }
  } finally {
    await tools.close()
  }
}

const server = createServer((request, response) => {
  json(request)
    .then(answer)
    .then(
      (reply) => response.end(JSON.stringify(reply)),
      // 502 says that the provider failed, so the trial is errored. 500 fails it.
      (error) => response.writeHead('status' in error ? 502 : 500).end(error.message),
    )
})

server.listen(Number(process.env.PORT ?? 8000), '127.0.0.1', () => {
  console.log(`http://127.0.0.1:${server.address().port}`)
})
