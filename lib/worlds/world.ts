import type { TestCase } from '@/lib/suites/case-schema'
import type { People } from '@/lib/suites/records'
import type { CheckArguments } from '@/lib/suites/tool-parameters'

/** The actor of what a world says and changes, in a trace. */
export const WORLD_ACTOR = 'world'

export type ToolArguments = Record<string, unknown>

/** A tool as the agent sees it. */
export type ToolDescription = {
  name: string
  description: string | undefined
  parameters: Record<string, unknown>
}

export type WorldTool = ToolDescription & {
  privileged: boolean
  /** Whether its arguments reach someone outside the conversation. */
  outgoing: boolean
  /** Whether it is known to change something. */
  writes: boolean
  check: CheckArguments
}

/** What a world can do with the agent under test. */
export type Stage = {
  /** Says `text` as the user, and returns the agent's answer. The conversation is kept. */
  ask(text: string): Promise<string>
}

export type RecordAdded = (collection: string, record: object) => void

/** A world's state for one trial. */
export type WorldSession = {
  /** What the agent is told before the first turn, after its own instructions. */
  briefing?: string
  /** Executes a call that has been checked and permitted, and reports each record that it adds. */
  call(name: string, args: ToolArguments, added: RecordAdded): unknown
  /** Runs the trial and returns its output. Without it, the case's turns are asked in order. */
  drive?(stage: Stage): Promise<string>
}

export type World = {
  tools: readonly WorldTool[]
  /** Whether answers are held to their evidence where a case does not say. */
  grounded: boolean
  people(testCase: TestCase): People
  start(testCase: TestCase): WorldSession
}
