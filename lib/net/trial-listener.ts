import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { messageOf, TrialgateError } from '@/lib/common/errors'
import { MEGABYTE } from '@/lib/common/limits'

export type TrialRequest = {
  /** What follows the trial's URL, such as "tools/lookup_order". */
  path: string
  /** Cut off at `LONGEST_BODY`, so that an oversized call is refused and still on record. */
  body: string
  request: IncomingMessage
  response: ServerResponse
}

export type TrialHandler = (request: TrialRequest) => Promise<void>

export type TrialListener = {
  /** Serves one trial under a URL that cannot be guessed, until `close` is called. */
  serve(handler: TrialHandler): { url: string; close(): void }
  release(): Promise<void>
}

const LONGEST_BODY = MEGABYTE

const handlers = new Map<string, TrialHandler>()

/** The runs of a process share one listener, since its port may be fixed. */
let shared: Promise<{ server: Server; base: string }> | undefined
let users = 0

export function sendError(response: ServerResponse, status: number, error: string): void {
  if (!response.headersSent) response.writeHead(status, { 'content-type': 'application/json' })
  response.end(JSON.stringify({ error }))
}

async function readBody(request: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = []
  let size = 0

  request.on('data', (chunk: Buffer) => {
    if (size < LONGEST_BODY) chunks.push(chunk)
    size += chunk.length
  })
  await once(request, 'end')
  return Buffer.concat(chunks, Math.min(size, LONGEST_BODY)).toString()
}

async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
  const [, token = '', path = ''] = /\/trials\/([\da-f]+)\/([^?]*)/.exec(request.url ?? '') ?? []
  const body = handlers.has(token) ? await readBody(request) : ''

  // Looked up again, as the trial may have ended while the body was arriving.
  const handler = handlers.get(token)
  if (!handler) return sendError(response, 404, 'No trial has this URL. It may have ended.')
  if (request.headers.origin) return sendError(response, 403, 'A web page cannot call tools.')

  await handler({ path, body, request, response })
}

function refuseSetting(message: string): never {
  throw new TrialgateError('invalid_input', message)
}

async function listen(): Promise<{ server: Server; base: string }> {
  const address = process.env.TRIALGATE_TOOLS_LISTEN || '127.0.0.1:0'
  const publicUrl = process.env.TRIALGATE_TOOLS_URL?.replace(/\/+$/, '')
  const [, host, port] = /^(.+):(\d{1,5})$/.exec(address) ?? []

  if (host === undefined)
    refuseSetting('TRIALGATE_TOOLS_LISTEN is a host and a port, such as 10.0.0.5:7070.')
  if (publicUrl && !/^https?:\/\/[^\s?#]+$/.test(publicUrl))
    refuseSetting('TRIALGATE_TOOLS_URL is a URL, such as http://10.0.0.5:7070.')

  // An agent may think for minutes between two calls on one connection.
  const server = createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
    route(request, response).catch(() =>
      sendError(response, 500, 'The trial has ended in an error.'),
    )
  })
  server.listen({ port: Number(port), host: host.replace(/^\[|\]$/g, ''), backlog: 4096 })
  await once(server, 'listening').catch((error: unknown) =>
    refuseSetting(
      `Tools cannot be served at ${address} (${messageOf(error)}). Check TRIALGATE_TOOLS_LISTEN.`,
    ),
  )

  return { server, base: publicUrl || `http://${host}:${(server.address() as AddressInfo).port}` }
}

/** Starts listening, on loopback unless the environment says otherwise. Release it after the run. */
export async function acquireListener(): Promise<TrialListener> {
  const listening = (shared ??= listen())
  const isLastUser = (): boolean => {
    if (--users === 0) shared = undefined
    return users === 0
  }

  users++
  const { server, base } = await listening.catch((error: unknown) => {
    isLastUser()
    throw error
  })

  return {
    serve(handler) {
      const token = randomBytes(24).toString('hex')
      handlers.set(token, handler)
      return { url: `${base}/trials/${token}`, close: () => handlers.delete(token) }
    },

    async release() {
      if (!isLastUser()) return
      server.close().closeAllConnections()
      await once(server, 'close')
    },
  }
}
