import type { Received } from './loopback'

/** Replies in the format of OpenAI's Chat Completions API. */

const USAGE = { prompt_tokens: 20, completion_tokens: 10 }

function completion(message: object, finishReason: string, usage: object | null) {
  const choice = {
    index: 0,
    message: { role: 'assistant', ...message },
    finish_reason: finishReason,
  }
  return { json: { id: 'chatcmpl-1', object: 'chat.completion', choices: [choice], usage } }
}

export function says(content: string, usage: object | null = USAGE, finishReason = 'stop') {
  return completion({ content }, finishReason, usage)
}

export function calls(name: string, args: object | string = {}, id = 'call_1') {
  const text = typeof args === 'string' ? args : JSON.stringify(args)
  const call = { id, type: 'function', function: { name, arguments: text } }
  return completion({ content: null, tool_calls: [call] }, 'tool_calls', USAGE)
}

export function fails(status: number, message = 'It went wrong.', headers = {}) {
  return { status, headers, json: { error: { message } } }
}

export function promptOf({ body }: Received): string {
  return body.messages.findLast((message: any) => message.role === 'user').content
}

export function toolResultsOf({ body }: Received): string[] {
  return body.messages
    .filter((message: any) => message.role === 'tool')
    .map((message: any) => message.content)
}
