import { toNodeHandler } from '@modelcontextprotocol/node'
import { createMcpHandler, Server } from '@modelcontextprotocol/server'
import { sendError, type TrialRequest } from '@/lib/net/trial-listener'
import { isRecord, parseArguments } from '@/lib/trace/tool-arguments'
import type { ToolResult } from '@/lib/worlds/toolbox'
import type { ToolDescription } from '@/lib/worlds/world'

export type ServedTools = {
  tools: readonly ToolDescription[]
  call(name: string, args: string): Promise<ToolResult>
}

/** The low-level server: the other one would refuse a bad call itself, and leave no record of it. */
function serverFor({ tools }: ServedTools, call: ServedTools['call']): Server {
  const server = new Server(
    { name: 'trialgate-trial', version: '1' },
    { capabilities: { tools: {} } },
  )

  server.setRequestHandler('tools/list', () => ({
    tools: tools.map(({ name, description, parameters }) => ({
      name,
      description,
      inputSchema: { ...parameters, type: 'object' as const },
    })),
  }))
  server.setRequestHandler('tools/call', async ({ params }) => {
    const { status, result } = await call(params.name, JSON.stringify(params.arguments ?? {}))
    return { content: [{ type: 'text', text: result }], isError: status !== 'ok' }
  })

  return server
}

/** Answers one MCP request, of any revision. There are no sessions: the URL names the trial. */
export async function serveMcp(
  served: ServedTools,
  { body, request, response }: TrialRequest,
): Promise<void> {
  if (request.method !== 'POST') return sendError(response, 405, 'Post an MCP request.')

  const message = parseArguments(body)
  const params = message?.method === 'tools/call' && isRecord(message.params) ? message.params : {}
  let recorded = false

  // A call that the protocol refuses, or whose body was cut off, is still an attempt.
  const attempted = message
    ? params.name
    : /"tools\/call"/.test(body) && /"name"\s*:\s*"([^"]*)"/.exec(body)?.[1]
  const handler = createMcpHandler(() =>
    serverFor(served, (name, args) => {
      recorded = true
      return served.call(name, args)
    }),
  )

  if (message) await toNodeHandler(handler)(request, response, message)
  // These arguments are not JSON, so nothing is executed.
  if (typeof attempted === 'string' && !recorded)
    await served.call(attempted, `MCP request: ${body}`)
  if (!message) sendError(response, 400, 'The body is not one JSON-RPC message.')
  await handler.close()
}
