import { type CallToolResult, ProtocolError } from '@modelcontextprotocol/client'
import { messageOf } from '@/lib/common/errors'
import { LIMITS, MEGABYTE } from '@/lib/common/limits'
import { didYouMean } from '@/lib/common/nearest'
import type { DeclaredTool, McpServer } from '@/lib/suites/suite-schema'
import { ToolError } from '@/lib/suites/tool-error'
import { declaredWorld, describeTool, repliesOf, toWorldTool } from '@/lib/worlds/declared-world'
import { TOOL_TIMEOUT_MS, type World, type WorldServices, type WorldTool } from '@/lib/worlds/world'
import { type Connection, connectServer } from './connect-server'

function textOf({ content, structuredContent }: CallToolResult): string {
  const parts = content.map((part) => {
    if (part.type === 'text') return part.text
    return part.type === 'resource' && 'text' in part.resource
      ? part.resource.text
      : `[${part.type}]`
  })
  const text = parts.length > 0 ? parts.join('\n') : JSON.stringify(structuredContent ?? null)

  if (Buffer.byteLength(text) <= LIMITS.toolResultBytes) return text
  throw new Error(
    `The MCP server's reply is over the limit of ${LIMITS.toolResultBytes / MEGABYTE} MB.`,
  )
}

/** For a schema in a dialect that cannot be compiled here. The server checks its arguments itself. */
function unchecked(tool: DeclaredTool): WorldTool {
  return { ...describeTool(tool), check: () => null }
}

/** Makes a real call. The server's own refusal goes to the agent, and its breakdown ends the trial. */
async function callServer(
  { client, explain }: Connection,
  { aborting }: WorldServices,
  call: { name: string; arguments: Record<string, unknown> },
): Promise<string> {
  const result = await client
    .callTool(call, { signal: aborting, timeout: TOOL_TIMEOUT_MS })
    .catch((error: unknown) => {
      aborting.throwIfAborted()
      if (error instanceof ProtocolError) throw new ToolError(error.message)
      throw new Error(`The MCP server failed in ${call.name}. ${explain(error)}`, { cause: error })
    })

  if (result.isError) throw new ToolError(textOf(result))
  return textOf(result)
}

/** A world whose listed tools are executed by the user's MCP server. It offers no others. */
export async function mcpWorld(server: McpServer, listed: readonly DeclaredTool[]): Promise<World> {
  const declared = await declaredWorld(listed)
  const compiled = new Map<string, Promise<WorldTool>>()

  /** The server describes a tool, where the suite does not. */
  async function describeTools(
    { client }: Connection,
    { aborting }: WorldServices,
  ): Promise<WorldTool[]> {
    const { tools: offered } = await client.listTools(undefined, {
      signal: aborting,
      timeout: TOOL_TIMEOUT_MS,
    })

    return Promise.all(
      listed.map((tool) => {
        const found = offered.find(({ name }) => name === tool.name)
        if (!found && !tool.privileged && tool.returns === undefined) {
          const names = offered.map(({ name }) => name)
          throw new Error(`It has no tool "${tool.name}".${didYouMean(tool.name, names)}`)
        }

        const whole = { description: found?.description, parameters: found?.inputSchema, ...tool }
        const key = JSON.stringify(whole)
        const ready = compiled.get(key) ?? toWorldTool(whole).catch(() => unchecked(whole))
        compiled.set(key, ready)
        return ready
      }),
    )
  }

  return {
    ...declared,
    async start(testCase, services) {
      // Outside a run, as when a suite is checked, nothing real is called.
      const fixed = await declared.start(testCase)
      if (!services) return fixed

      let opened: Connection | undefined
      try {
        const connection = (opened = await connectServer(server, services))
        const replies = repliesOf(listed, testCase)

        return {
          briefing: fixed.briefing,
          tools: await describeTools(connection, services),
          call: (name, args) =>
            replies.has(name)
              ? replies.get(name)
              : callServer(connection, services, { name, arguments: args }),
          close: connection.close,
        }
      } catch (error) {
        await opened?.close()
        services.aborting.throwIfAborted()
        throw new Error(`The MCP server is not ready. ${messageOf(error)}`, { cause: error })
      }
    },
  }
}
