import { createMcpHandler } from '@modelcontextprotocol/server'
import { withToken } from '@/app/_server/api'
import { DASHBOARD_URL } from '@/app/_server/auth-options'
import { TrialgateError } from '@/lib/common/errors'
import { failureResponse } from '@/lib/http/failure'
import { createMcpServer } from '@/lib/mcp/server'

async function serve(request: Request): Promise<Response> {
  // A page on another site must not reach the server through its visitor's browser.
  const origin = request.headers.get('origin')
  if (origin !== null && origin !== DASHBOARD_URL) {
    return failureResponse(
      new TrialgateError('forbidden', 'Requests from other origins are refused.'),
    )
  }

  // The server keeps no session, so each request gets one that is bound to its own caller.
  return withToken(request, (context) =>
    createMcpHandler(() => createMcpServer({ context: async () => context })).fetch(request),
  )
}

export { serve as DELETE, serve as GET, serve as POST }
