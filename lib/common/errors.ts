import { types } from 'node:util'

export type ErrorCode =
  | 'invalid_input'
  | 'not_found'
  | 'conflict'
  | 'unauthenticated'
  | 'forbidden'
  | 'not_allowlisted'
  | 'over_limit'
  | 'rate_limited'
  | 'unavailable'

/** A failure that its reader can act on. Every face shows the message as it is, with no stack. */
export class TrialgateError extends Error {
  override readonly name = 'TrialgateError'

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options)
  }
}

export class RateLimited extends TrialgateError {
  constructor(
    message: string,
    readonly retryAfterSeconds: number,
  ) {
    super('rate_limited', message)
  }
}

/**
 * Ends a whole run early. It says nothing about the agent, so the trial that meets it stays
 * missing, and `resume` runs it again.
 */
export class RunHalted extends Error {
  override readonly name = 'RunHalted'

  constructor(
    readonly status: 'stopped' | 'interrupted' | 'failed',
    message: string,
  ) {
    super(message)
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** The `code` that Node and the database drivers put on their errors, such as `ENOENT`. */
export function systemCodeOf(error: unknown): string | undefined {
  // Not instanceof: an error from a vm context has another Error class.
  return types.isNativeError(error) && 'code' in error ? String(error.code) : undefined
}
