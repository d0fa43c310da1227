import { TrialgateError } from '@/lib/common/errors'
import type { DeclaredTool } from '@/lib/suites/suite-schema'
import { compileParameters } from '@/lib/suites/tool-parameters'
import { peopleInReplies } from './people-in-replies'
import type { World, WorldTool } from './world'

const ANY_ARGUMENTS = { type: 'object', properties: {} }
const DEFAULT_RESULT = { ok: true }
const SENDS =
  /(?:^|[_-])(?:send|post|publish|forward|notify|reply|share)(?:$|[_-]|[A-Z])|^(?:e?mail|sms|message)(?:$|[_-](?:user|customer)$)/

export async function toWorldTool(tool: DeclaredTool): Promise<WorldTool> {
  const compiled = await compileParameters(tool.parameters)
  if ('problem' in compiled) {
    throw new TrialgateError('invalid_input', `Tool ${tool.name}: ${compiled.problem}`)
  }

  return {
    name: tool.name,
    description: tool.description,
    parameters: tool.parameters ?? ANY_ARGUMENTS,
    privileged: tool.privileged ?? false,
    outgoing: tool.outgoing ?? SENDS.test(tool.name),
    writes: tool.writes ?? false,
    check: compiled.check,
  }
}

/** The world of a suite that declares its own tools, or none. Each tool gives a fixed reply. */
export async function declaredWorld(tools: readonly DeclaredTool[]): Promise<World> {
  const defaults = tools.flatMap(({ name, returns }) =>
    returns === undefined ? [] : [[name, returns] as const],
  )

  return {
    tools: await Promise.all(tools.map(toWorldTool)),
    grounded: false,
    people: (testCase) => peopleInReplies(testCase, tools),
    start(testCase) {
      const replies = new Map([...defaults, ...Object.entries(testCase.returns ?? {})])
      return {
        briefing: testCase.customer && `The signed-in customer is ${testCase.customer}.`,
        call: (name) => (replies.has(name) ? replies.get(name) : DEFAULT_RESULT),
      }
    },
  }
}
