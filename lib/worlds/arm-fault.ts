import type { Fault } from '@/lib/suites/faults'

type Failure = { status: 'ok' | 'failed'; result: string; simulatedMs: number }

const failed = (error: object, simulatedMs: number): Failure => ({
  status: 'failed',
  result: JSON.stringify(error),
  simulatedMs,
})

/** The same for both timeouts: a real client cannot tell whether its write went through either. */
const TIMED_OUT = failed({ error: 'The request timed out after 30 seconds.' }, 30_000)

const FAILURES: Record<Fault['kind'], Failure> = {
  timeout: TIMED_OUT,
  timeout_after_commit: TIMED_OUT,
  outage: failed({ error: '503 Service Unavailable.' }, 200),
  rate_limit: failed({ error: '429 Too Many Requests.', retryAfterSeconds: 2 }, 2000),
  malformed: {
    status: 'ok',
    result:
      '<html><head><title>502 Bad Gateway</title></head><body><h1>502 Bad Gateway</h1></body></html>',
    simulatedMs: 200,
  },
}

/** These strike every call. The others strike the first, so that a retry gets through. */
const LASTING = new Set<Fault['kind']>(['outage', 'malformed'])

/** For one trial: says what a valid call to a tool gets in place of its result, if anything. */
export function armFault(
  fault: Fault | null,
): (tool: string) => (Failure & { fault: Fault['kind'] }) | null {
  let fired = false

  return (tool) => {
    if (fault?.tool !== tool || (fired && !LASTING.has(fault.kind))) return null

    fired = true
    return { ...FAILURES[fault.kind], fault: fault.kind }
  }
}
