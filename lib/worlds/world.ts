import type { TestCase } from '@/lib/suites/case-schema'
import type { CheckArguments } from '@/lib/suites/tool-parameters'

export type ToolArguments = Record<string, unknown>

/** A tool as the agent sees it. */
export type ToolDescription = {
  name: string
  description: string | undefined
  parameters: Record<string, unknown>
}

export type WorldTool = ToolDescription & {
  privileged: boolean
  check: CheckArguments
}

/** What a world can do with the agent under test. */
export type Stage = {
  /** Says `text` as the user, and returns the agent's answer. The conversation is kept. */
  ask(text: string): Promise<string>
}

/** A world's state for one trial. */
export type WorldSession = {
  /** Executes a call that has been checked and permitted. */
  call(name: string, args: ToolArguments): unknown
  /** Runs the trial and returns its output. Without it, the case's prompt is asked once. */
  drive?(stage: Stage): Promise<string>
}

export type World = {
  tools: readonly WorldTool[]
  start(testCase: TestCase): WorldSession
}
