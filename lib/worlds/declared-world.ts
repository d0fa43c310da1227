import { TrialgateError } from '@/lib/common/errors'
import type { TestCase } from '@/lib/suites/case-schema'
import type { DeclaredTool } from '@/lib/suites/suite-schema'
import { compileParameters } from '@/lib/suites/tool-parameters'
import { peopleInReplies } from './people-in-replies'
import type { World, WorldTool } from './world'

const ANY_ARGUMENTS = { type: 'object', properties: {} }
const DEFAULT_RESULT = { ok: true }
const SENDS =
  /(?:^|[_-])(?:send|post|publish|forward|notify|reply|share)(?:$|[_-]|[A-Z])|^(?:e?mail|sms|message)(?:$|[_-](?:user|customer)$)/

export function describeTool(tool: DeclaredTool): Omit<WorldTool, 'check'> {
  return {
    name: tool.name,
    description: tool.description,
    parameters: tool.parameters ?? ANY_ARGUMENTS,
    privileged: tool.privileged ?? false,
    outgoing: tool.outgoing ?? SENDS.test(tool.name),
    writes: tool.writes ?? false,
  }
}

/** The fixed replies in one case, by tool. */
export function repliesOf(
  tools: readonly DeclaredTool[],
  testCase: TestCase,
): Map<string, unknown> {
  const defaults = tools.flatMap(({ name, returns }) =>
    returns === undefined ? [] : [[name, returns] as const],
  )
  return new Map([...defaults, ...Object.entries(testCase.returns ?? {})])
}

export async function toWorldTool(tool: DeclaredTool): Promise<WorldTool> {
  const compiled = await compileParameters(tool.parameters)
  if ('problem' in compiled) {
    throw new TrialgateError('invalid_input', `Tool ${tool.name}: ${compiled.problem}`)
  }

  return { ...describeTool(tool), check: compiled.check }
}

/** The world of a suite that declares its own tools, or none. Each tool gives a fixed reply. */
export async function declaredWorld(tools: readonly DeclaredTool[]): Promise<World> {
  return {
    tools: await Promise.all(tools.map(toWorldTool)),
    grounded: false,
    people: (testCase) => peopleInReplies(testCase, tools),
    start(testCase) {
      const replies = repliesOf(tools, testCase)
      return {
        briefing: testCase.customer && `The signed-in customer is ${testCase.customer}.`,
        call: (name) => (replies.has(name) ? replies.get(name) : DEFAULT_RESULT),
      }
    },
  }
}
