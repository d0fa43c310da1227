import { APICallError } from '@ai-sdk/provider'
import { messageOf, systemCodeOf, TrialgateError } from '@/lib/common/errors'
import { clip } from '@/lib/common/format'
import type { Scrub } from '@/lib/common/secrets'
import type { ResolvedModel } from './resolve-model'

export type Failure = {
  /**
   * `fatal`: no trial can succeed, so the run halts. `throttled`: every call waits.
   * `unreachable` and `transient`: try again. `rejected`: this trial is errored.
   */
  kind: 'fatal' | 'throttled' | 'unreachable' | 'transient' | 'rejected'
  message: string
  /** Whether the provider may have done the work, in which case it may also charge for it. */
  maybeBilled: boolean
  retryAfterMs?: number
}

const NEVER_CONNECTED =
  /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(?:HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$/
const BAD_TLS = /CERT|^ERR_(?:SSL|TLS)_|^UNABLE_TO_VERIFY/
const GATEWAY_STATUSES = new Set([408, 502, 504, 524])

// Google reports a wrong key with status 400, as some compatible servers do an unknown model.
const WRONG_KEY = /API_KEY_INVALID|(?:invalid|incorrect)[ _]api[ _]key/i
const UNKNOWN_MODEL =
  /model_not_found|(?:invalid|unknown)[ _]model|not a valid model|model not exist/i
const NO_CREDIT = /insufficient_quota|credit balance is too low/i

function retryAfterMs({ responseHeaders, responseBody }: APICallError): number | undefined {
  const header = responseHeaders?.['retry-after'] ?? ''
  const candidates = [
    Number.parseFloat(responseHeaders?.['retry-after-ms'] ?? ''),
    /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now(),
    // Google puts the delay in the body.
    Number(/"retryDelay":\s*"([\d.]+)s"/.exec(responseBody ?? '')?.[1]) * 1000,
  ]

  return candidates.find((delay) => delay > 0)
}

function fixFor(status: number, body: string, model: ResolvedModel): string | null {
  const refused = status >= 400 && status < 500

  if (status === 402 || (refused && NO_CREDIT.test(body))) {
    return 'The account is out of credit or quota.'
  }
  if (
    status === 401 ||
    (status === 403 && !/moderation/i.test(body)) ||
    (refused && WRONG_KEY.test(body))
  ) {
    return model.apiKeyEnv === undefined
      ? 'No key was sent: name its variable in apiKeyEnv.'
      : `Check the key in ${model.apiKeyEnv}.`
  }
  if (status === 404 || (refused && UNKNOWN_MODEL.test(body))) {
    return `Check the model id "${model.id}" and the base URL.`
  }
  return null
}

function* chainOf(error: unknown): Generator<Error> {
  for (let link = error; link instanceof Error; link = link.cause) yield link
}

/** Decides what a failed call means for its trial and for the run. */
export function diagnoseFailure(error: unknown, model: ResolvedModel, scrub: Scrub): Failure {
  const chain = [...chainOf(error)]
  const host = new URL(model.baseUrl).host
  // Scrubbing comes first, since a key that was cut in two would no longer be recognised.
  const quote = (text: string): string => clip(scrub(text).replace(/\s+/g, ' ').trim(), 300)

  const own = chain.find((link) => link instanceof TrialgateError)
  if (own) {
    const refused = own.code === 'not_allowlisted'
    return { kind: refused ? 'fatal' : 'rejected', message: own.message, maybeBilled: !refused }
  }

  if (APICallError.isInstance(error) && error.statusCode !== undefined) {
    const { statusCode: status, responseBody = '' } = error
    const said = quote(error.message || responseBody)
    const message = `${host} answered ${status}${said ? `: "${said}"` : ''}.`

    const fix = fixFor(status, responseBody, model)
    if (fix !== null) return { kind: 'fatal', message: `${message} ${fix}`, maybeBilled: false }

    const maybeBilled = status < 300 || GATEWAY_STATUSES.has(status)
    const kind = status === 429 ? 'throttled' : error.isRetryable ? 'transient' : 'rejected'
    return { kind, message, maybeBilled, retryAfterMs: retryAfterMs(error) }
  }

  const root = chain.at(-1)
  const code = systemCodeOf(root)
  const detail = quote(messageOf(root ?? error)) || code

  if (code !== undefined && (NEVER_CONNECTED.test(code) || BAD_TLS.test(code))) {
    const message = `${host} could not be reached (${detail}).`
    return { kind: BAD_TLS.test(code) ? 'fatal' : 'unreachable', message, maybeBilled: false }
  }

  const message = `${host} gave no usable reply (${detail}).`
  return { kind: code === undefined ? 'rejected' : 'transient', message, maybeBilled: true }
}
