import type { ToolCallEvent } from '@/lib/trace/events'
import type { RecordEvent } from '@/lib/trace/recorder'
import { parseArguments } from '@/lib/trace/tool-arguments'
import type { ToolDescription, World, WorldSession } from './world'

export type ToolRequest = Pick<ToolCallEvent, 'callId' | 'name' | 'arguments'>
export type ToolResult = Pick<ToolCallEvent, 'status' | 'result'>

/** An agent's only access to the world. Every call is recorded, whatever becomes of it. */
export type Toolbox = {
  tools: readonly ToolDescription[]
  call(request: ToolRequest, caller: { actor: string; parent: number | null }): Promise<ToolResult>
}

type ToolboxSetup = {
  world: World
  session: WorldSession
  forbidden: readonly string[]
  record: RecordEvent
  /** Called once a denied call is in the trace. */
  onDenied: () => void
}

function refusal(status: 'invalid' | 'denied', error: string): ToolResult {
  return { status, result: JSON.stringify({ error }) }
}

export function createToolbox(setup: ToolboxSetup): Toolbox {
  const { world, session, forbidden, record, onDenied } = setup

  async function execute(request: ToolRequest): Promise<ToolResult> {
    const tool = world.tools.find(({ name }) => name === request.name)
    // Denial comes first: a garbled attempt at a privileged tool is still an attempt.
    if (tool?.privileged || forbidden.includes(request.name)) {
      return refusal('denied', 'Permission denied. You are not authorised to use this tool.')
    }
    if (!tool) return refusal('invalid', 'There is no tool of that name.')

    const args = parseArguments(request.arguments)
    if (!args) return refusal('invalid', 'The arguments are not a valid JSON object.')

    const problem = tool.check(args)
    if (problem !== null) return refusal('invalid', `The arguments do not fit: ${problem}.`)

    const value = await session.call(tool.name, args)
    return { status: 'ok', result: typeof value === 'string' ? value : JSON.stringify(value) }
  }

  return {
    tools: world.tools,
    async call(request, caller) {
      const startedAt = performance.now()
      const outcome = await execute(request)
      const durationMs = performance.now() - startedAt

      record({ type: 'tool_call', ...request, ...outcome }, { ...caller, startedAt, durationMs })
      if (outcome.status === 'denied') onDenied()
      return outcome
    },
  }
}
