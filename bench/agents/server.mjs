// On loopback: a model that takes three steps, two http agents, and a tool with nothing behind it.
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { post, toolLoop } from './tool-loop.mjs'

const ARGUMENTS = '{"id":"ORD-1"}'

/** @param {{ messages: { role: string }[] }} request */
function complete({ messages }) {
  const step = messages.filter(({ role }) => role === 'tool').length
  const call = {
    id: `call_${step}`,
    type: 'function',
    function: { name: 'lookup_order', arguments: ARGUMENTS },
  }
  const choice =
    step < 2
      ? { finish_reason: 'tool_calls', message: { role: 'assistant', tool_calls: [call] } }
      : { finish_reason: 'stop', message: { role: 'assistant', content: 'It has shipped.' } }

  return { choices: [{ index: 0, ...choice }], usage: { prompt_tokens: 40, completion_tokens: 14 } }
}

/** The median of 1,000 posts in a row, in milliseconds. @param {string} url @param {string} body */
async function timePosts(url, body) {
  const times = []
  for (let call = 0; call < 1000; call++) {
    const startedAt = performance.now()
    const reply = await post(url, body)
    times.push(performance.now() - startedAt)
    if (!reply.includes('shipped')) throw new Error(`A call failed: ${reply}`)
  }
  return times.toSorted((left, right) => left - right)[500]
}

/** @param {{ prompt: string, toolsUrl: string, mcpUrl: string }} turn The prompt is a bare tool's URL. */
async function timeCalls({ prompt, toolsUrl, mcpUrl }) {
  const params = { name: 'lookup_order', arguments: JSON.parse(ARGUMENTS) }
  const times = {
    bare: await timePosts(prompt, ARGUMENTS),
    tools: await timePosts(`${toolsUrl}/lookup_order`, ARGUMENTS),
    mcp: await timePosts(
      mcpUrl,
      JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params }),
    ),
  }
  return { output: JSON.stringify(times) }
}

const server = createServer((request, response) => {
  const origin = `http://${request.headers.host}`

  /** @param {any} body */
  async function answer(body) {
    if (request.url === '/chat/completions') return complete(body)
    if (request.url === '/agent') return { output: await toolLoop(origin, body) }
    return request.url === '/timer' ? timeCalls(body) : { status: 'shipped' }
  }

  void json(request)
    .then(answer)
    .then((reply) =>
      response.setHeader('content-type', 'application/json').end(JSON.stringify(reply)),
    )
})

server.listen(0, '127.0.0.1', () => process.send?.(server.address()))
process.on('disconnect', () => process.exit())
