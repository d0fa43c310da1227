import { type ErrorCode, TrialgateError } from '@/lib/common/errors'
import { logError } from '@/lib/common/log'
import { createScrubber } from '@/lib/common/secrets'

const STATUSES: Record<ErrorCode, number> = {
  invalid_input: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_allowlisted: 403,
  not_found: 404,
  conflict: 409,
  over_limit: 413,
  unavailable: 503,
}

/** What the browser may be told of an error. An unexpected one goes to the log alone. */
export function describeFailure(error: unknown): { error: string; status: number } {
  if (error instanceof TrialgateError) {
    return { error: createScrubber()(error.message), status: STATUSES[error.code] }
  }

  logError(error)
  return { error: "Something went wrong. The server's log says what.", status: 500 }
}

export function failureResponse(cause: unknown): Response {
  const { error, status } = describeFailure(cause)
  const headers = status === 401 ? { 'WWW-Authenticate': 'Bearer' } : undefined
  return Response.json({ error }, { status, headers })
}
