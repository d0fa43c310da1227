import { messageOf, TrialgateError } from './errors'
import { createScrubber } from './secrets'
import { terminalSafe } from './terminal'

/** Writes one message to standard error, scrubbed and inert. */
export function log(message: string): void {
  process.stderr.write(`${terminalSafe(createScrubber()(message))}\n`)
}

/** Logs a failure. Only a bug gets its stack, and only when `TRIALGATE_DEBUG` asks for it. */
export function logError(error: unknown): void {
  const showStack = process.env.TRIALGATE_DEBUG && !(error instanceof TrialgateError)
  log(showStack && error instanceof Error ? (error.stack ?? error.message) : messageOf(error))
}
