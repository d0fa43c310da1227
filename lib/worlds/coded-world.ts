import * as z from 'zod'
import { messageOf } from '@/lib/common/errors'
import { type LoadedWorld, loadWorld } from '@/lib/files/read-world'
import type { TestCase } from '@/lib/suites/case-schema'
import type { WorldCase } from '@/lib/suites/define-world'
import type { DeclaredTool, WorldCode } from '@/lib/suites/suite-schema'
import { ToolError } from '@/lib/suites/tool-error'
import { codedScorer, worldCaseOf } from './coded-scorer'
import { describeTool, repliesOf } from './declared-world'
import { peopleInReplies } from './people-in-replies'
import { TOOL_TIMEOUT_MS, type World, type WorldServices, type WorldSession } from './world'

/** JSON would turn a Map or a Set into {}, and a scorer would then judge an empty state. */
function plainOnly(key: string, value: unknown): unknown {
  if (!(value instanceof Map || value instanceof Set)) return value
  throw new Error(`A world's state is plain JSON data, and "${key}" is a Map or a Set.`)
}

/** A promise of the user's may never settle, and must not hold a run for ever. */
function bounded(result: unknown, aborting: AbortSignal | undefined): unknown {
  if (!(result instanceof Promise)) return result

  return new Promise((resolve, reject) => {
    const abort = (): void => reject(aborting?.reason)
    const late = (): void => reject(new Error(`It took over ${TOOL_TIMEOUT_MS / 1000} seconds.`))
    const timer = setTimeout(late, TOOL_TIMEOUT_MS)
    aborting?.addEventListener('abort', abort)

    void result.then(resolve, reject).finally(() => {
      clearTimeout(timer)
      aborting?.removeEventListener('abort', abort)
    })
  })
}

function startSession(
  world: LoadedWorld,
  testCase: TestCase,
  services: WorldServices | undefined,
): WorldSession {
  const facts: WorldCase = worldCaseOf(testCase)
  // Cloned, so that a constant which the file returns is not shared between trials.
  const state = structuredClone(world.state(facts))
  const replies = repliesOf([], testCase)

  return {
    briefing: world.briefing?.(state, facts),
    snapshot: () => JSON.stringify(state ?? null, plainOnly),

    async call(name, args) {
      if (replies.has(name)) return replies.get(name)

      const tool = world.tools[name]
      try {
        return await bounded(tool?.run?.(tool.parameters.parse(args), state), services?.aborting)
      } catch (error) {
        services?.aborting.throwIfAborted()
        if (error instanceof ToolError) throw error
        throw new Error(`The world's tool ${name} broke: ${messageOf(error)}`, { cause: error })
      }
    },
  }
}

/** The world of a file that calls `defineWorld`. */
export async function codedWorld(code: WorldCode, tools: readonly DeclaredTool[]): Promise<World> {
  const world = await loadWorld(code)

  return {
    tools: tools.map((tool) => ({
      ...describeTool(tool),
      check(args) {
        const { error } = (world.tools[tool.name]?.parameters ?? z.never()).safeParse(args)
        const problems = error?.issues.map(
          ({ path, message }) => `${['arguments', ...path].join('/')}: ${message}`,
        )
        return problems?.slice(0, 5).join(', ') ?? null
      },
    })),
    grounded: false,
    people: (testCase) => peopleInReplies(testCase, tools),
    scorers: Object.entries(world.scorers ?? {}).map(([name, score]) => codedScorer(name, score)),
    start: (testCase, services) => startSession(world, testCase, services),
  }
}
