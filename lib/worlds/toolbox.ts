import type { Fault } from '@/lib/suites/faults'
import type { StateChangeEvent, ToolCallEvent } from '@/lib/trace/events'
import type { RecordEvent } from '@/lib/trace/recorder'
import { parseArguments } from '@/lib/trace/tool-arguments'
import { armFault } from './arm-fault'
import {
  type RecordAdded,
  type ToolDescription,
  type World,
  WORLD_ACTOR,
  type WorldSession,
} from './world'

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
  fault: Fault | null
  record: RecordEvent
}

type Outcome = Pick<ToolCallEvent, 'status' | 'result' | 'fault'> & { simulatedMs?: number }

function refusal(status: 'invalid' | 'denied', error: string): Outcome {
  return { status, result: JSON.stringify({ error }) }
}

export function createToolbox(setup: ToolboxSetup): Toolbox {
  const { world, session, forbidden, record } = setup
  const strike = armFault(setup.fault)

  async function execute(request: ToolRequest, added: RecordAdded): Promise<Outcome> {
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

    const failure = strike(tool.name)
    if (failure && failure.fault !== 'timeout_after_commit') return failure

    const value = await session.call(tool.name, args, added)
    return (
      failure ?? { status: 'ok', result: typeof value === 'string' ? value : JSON.stringify(value) }
    )
  }

  return {
    tools: world.tools,
    async call(request, caller) {
      const changes: StateChangeEvent[] = []
      const startedAt = performance.now()
      const { simulatedMs, ...outcome } = await execute(request, (collection, added) =>
        changes.push({ type: 'state_change', collection, text: JSON.stringify(added) }),
      )
      const durationMs = performance.now() - startedAt

      const call: ToolCallEvent = { type: 'tool_call', ...request, ...outcome }
      const parent = record(call, { ...caller, startedAt, durationMs, simulatedMs })
      for (const change of changes) record(change, { actor: WORLD_ACTOR, parent })

      return { status: outcome.status, result: outcome.result }
    },
  }
}
