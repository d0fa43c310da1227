import { setTimeout as sleep } from 'node:timers/promises'
import {
  Client,
  type FetchLike,
  ProtocolError,
  ReadBuffer,
  serializeMessage,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client'
import { messageOf } from '@/lib/common/errors'
import { type StartedProgram, startProgram } from '@/lib/common/start-program'
import { bearerHeader } from '@/lib/net/bearer-header'
import type { HttpRequest } from '@/lib/net/http-client'
import type { Endpoint, Program } from '@/lib/suites/connection-fields'
import type { McpServer } from '@/lib/suites/suite-schema'
import { TOOL_TIMEOUT_MS, type WorldServices } from '@/lib/worlds/world'

export type Connection = {
  client: Client
  /** An error in words, with how the server ended if it did. */
  explain: (error: unknown) => string
  /** Never throws. */
  close: () => Promise<void>
}

type Link = Omit<Connection, 'client'> & { transport: Transport }

/** How long a server gets to end by itself, or to end its session. */
const GRACE_MS = 1000

/** The SDK's own transport would pass on variables that the suite does not name, and end one process only. */
function transportOf({ child, ended, kill }: StartedProgram): Transport {
  const buffer = new ReadBuffer()
  const transport: Transport = {
    async start() {
      child.stdout.on('data', (chunk: Buffer) => {
        try {
          buffer.append(chunk)
          for (let message; (message = buffer.readMessage());) transport.onmessage?.(message)
        } catch {
          // Its output is too long, or is not MCP.
          kill()
        }
      })
      void ended.then(() => transport.onclose?.())
    },
    send: async (message) => void child.stdin.write(serializeMessage(message)),
    async close() {
      child.stdin.end()
      await Promise.race([ended, sleep(GRACE_MS, undefined, { ref: false })])
      kill()
      await ended
    },
  }

  return transport
}

async function linkProgram(definition: Program): Promise<Link> {
  const program = await startProgram(definition)
  const transport = transportOf(program)

  return {
    transport,
    explain: (error) =>
      (program.child.exitCode ?? program.child.signalCode) === null
        ? messageOf(error)
        : `It ${program.describeEnd()}`,
    close: () => transport.close(),
  }
}

function linkEndpoint(endpoint: Endpoint, { http }: WorldServices): Link {
  const fetch: FetchLike = async (url, { method = 'GET', headers, body, signal } = {}) => {
    // The client reads whole replies, so it declines the optional stream of notifications.
    if (method === 'GET') return new Response(null, { status: 405 })

    const reply = await http.send({
      url: String(url),
      method: method as HttpRequest['method'],
      headers: Object.fromEntries(new Headers(headers)),
      body: typeof body === 'string' ? body : undefined,
      signal: signal ?? undefined,
    })
    return new Response(reply.body.length > 0 ? new Uint8Array(reply.body) : null, reply)
  }
  const requestInit = { headers: bearerHeader(endpoint) }
  const transport = new StreamableHTTPClientTransport(new URL(endpoint.url), { fetch, requestInit })

  return {
    transport,
    explain: messageOf,
    async close() {
      const ended = transport.terminateSession().catch(() => {})
      await Promise.race([ended, sleep(GRACE_MS, undefined, { ref: false })])
      await transport.close()
    },
  }
}

async function connectAs(
  mode: 'legacy' | 'auto',
  server: McpServer,
  services: WorldServices,
): Promise<Connection> {
  const { transport, ...link } =
    'url' in server ? linkEndpoint(server, services) : await linkProgram(server)
  const client = new Client({ name: 'trialgate', version: '1' }, { versionNegotiation: { mode } })

  try {
    await client.connect(transport, { signal: services.aborting, timeout: TOOL_TIMEOUT_MS })
    return { client, ...link }
  } catch (error) {
    await link.close()
    throw new Error(link.explain(error), { cause: error })
  }
}

/** Starts the server, or opens a session with it. */
export async function connectServer(
  server: McpServer,
  services: WorldServices,
): Promise<Connection> {
  if ('url' in server) return connectAs('auto', server, services)

  // Some older servers exit when asked for their revision, so that is tried second.
  return connectAs('legacy', server, services).catch((error: unknown) => {
    const refusedHandshake = error instanceof Error && error.cause instanceof ProtocolError
    if (!refusedHandshake) throw error
    return connectAs('auto', server, services)
  })
}
