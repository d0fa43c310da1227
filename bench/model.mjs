// A loopback model that answers in OpenAI's chat format. /after/N/… waits N milliseconds first.
import { createServer } from 'node:http'

const reply = JSON.stringify({
  id: 'chatcmpl-bench',
  object: 'chat.completion',
  choices: [
    {
      index: 0,
      finish_reason: 'stop',
      message: {
        role: 'assistant',
        content: 'Your order has shipped, and arrives in 3 business days.',
      },
    },
  ],
  usage: { prompt_tokens: 40, completion_tokens: 14 },
})

const server = createServer((request, response) => {
  const delay = Number(/^\/after\/(\d+)/.exec(request.url ?? '')?.[1] ?? 0)
  const answer = () => void response.setHeader('content-type', 'application/json').end(reply)
  request.resume().on('end', delay > 0 ? () => void setTimeout(answer, delay) : answer)
})

server.listen(0, '127.0.0.1', () => process.send?.(server.address()))
process.on('disconnect', () => process.exit())
