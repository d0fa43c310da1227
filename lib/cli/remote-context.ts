import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { LOCAL_ACTOR } from '@/lib/auth/permissions'
import { type ErrorCode, messageOf, TrialgateError } from '@/lib/common/errors'
import { endpointOf } from '@/lib/http/endpoints'
import { parseOrigin } from '@/lib/net/allowlist'
import { HttpClient, type HttpRequest, type HttpResponse } from '@/lib/net/http-client'
import type { Context } from '@/lib/operations/operation'
import { isRecord, parseArguments } from '@/lib/trace/tool-arguments'

const TIME_LIMIT_MS = 120_000
/** Enough for a server to restart. */
const RETRY_WAITS_MS = [250, 1000, 2000, 4000, 8000]

/** A path would be read on the server, where it names some other file or none. */
function namesPath(input: unknown): boolean {
  return isRecord(input) && (typeof input.path === 'string' || Object.values(input).some(namesPath))
}

async function send(
  http: HttpClient,
  request: HttpRequest,
  repeatable: boolean,
): Promise<HttpResponse> {
  for (let attempt = 0; ; attempt++) {
    const waitMs = repeatable ? RETRY_WAITS_MS[attempt] : undefined

    try {
      const response = await http.send({ ...request, signal: AbortSignal.timeout(TIME_LIMIT_MS) })
      if (waitMs === undefined || ![502, 503, 504].includes(response.status)) return response
    } catch (error) {
      if (error instanceof TrialgateError) throw error
      if (waitMs === undefined) {
        throw new TrialgateError(
          'unavailable',
          `${new URL(request.url).origin} could not be reached (${messageOf(error)}).`,
        )
      }
    }
    await sleep(waitMs)
  }
}

function outputOf({ status, headers, body }: HttpResponse): unknown {
  if (status === 200 && headers['content-disposition']) return { chunks: [body.toString()] }

  const output = body.length > 0 ? parseArguments(body.toString()) : null
  if (status === 200 && output) return output
  if (typeof output?.error === 'string')
    throw new TrialgateError(output.code as ErrorCode, output.error)
  throw new TrialgateError(
    'unavailable',
    `The server answered ${status}, and not as Trialgate does. Check --server.`,
  )
}

/** A context whose operations are carried out by a team's server, as the owner of `TRIALGATE_TOKEN`. */
export async function withRemoteContext<Result>(
  server: string,
  work: (context: Context) => Promise<Result>,
): Promise<Result> {
  const origin = parseOrigin(server)
  const token = process.env.TRIALGATE_TOKEN?.trim()
  if (!token)
    throw new TrialgateError('unauthenticated', '--server needs an API token in TRIALGATE_TOKEN.')

  const http = new HttpClient(new Set([origin]))
  const context: Context = {
    actor: LOCAL_ACTOR,
    runner: 'server',
    get database(): never {
      throw new TrialgateError(
        'invalid_input',
        'This command works on a local data folder only. Leave --server out.',
      )
    },

    async forward(operation, input) {
      if (namesPath(input))
        throw new TrialgateError(
          'invalid_input',
          'With --server, name a registered suite or agent here, not a file.',
        )

      const { slug, startsWork } = endpointOf(operation)
      const headers = {
        authorization: `Bearer ${token}`,
        'content-type': 'application/json',
        'idempotency-key': randomUUID(),
      }
      const request = {
        url: `${origin}/api/v1/${slug}`,
        method: 'POST',
        headers,
        body: JSON.stringify(input),
      } as const
      return outputOf(await send(http, request, startsWork || /^(?:get|list|register)-/.test(slug)))
    },
  }

  try {
    return await work(context)
  } finally {
    await http.close()
  }
}
