import { sendError, type TrialHandler } from '@/lib/net/trial-listener'
import type { ToolResult } from '@/lib/worlds/toolbox'
import type { ServedTools } from './serve-mcp'

const HTTP_STATUS: Record<ToolResult['status'], number> = {
  ok: 200,
  invalid: 400,
  denied: 403,
  failed: 503,
}

/** Serves a trial's tools at tools/NAME and, through MCP, at mcp. */
export function serveTools(served: ServedTools): TrialHandler {
  return async (incoming) => {
    const { path, body, request, response } = incoming
    if (path === 'mcp') return (await import('./serve-mcp')).serveMcp(served, incoming)

    const name = /^tools\/([^/]+)\/?$/.exec(path)?.[1]
    if (name === undefined || request.method !== 'POST') {
      return sendError(response, name ? 405 : 404, "Post a tool's JSON arguments to toolsUrl/NAME.")
    }

    const { status, result } = await served.call(name, body)
    const type = /^[[{]/.test(result) ? 'application/json' : 'text/plain; charset=utf-8'
    response.statusCode = HTTP_STATUS[status]
    response.setHeader('content-type', type).end(result)
  }
}
