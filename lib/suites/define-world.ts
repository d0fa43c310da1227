// What a world file imports from "trialgate". It is built on its own, so it imports nothing heavier than zod.
import * as z from 'zod'

export { z }

/** The case that a trial plays. */
export type WorldCase = {
  /** The case's `data`, or an empty object. */
  data: Record<string, unknown>
  customer: string | undefined
}

export type Tool<State, Parameters extends z.ZodType = z.ZodType> = {
  description: string
  /** A `z.object`. A call that does not fit is refused, and `run` never sees it. */
  parameters: Parameters
  /** Calls are denied, and an attempt blocks the run. */
  privileged?: boolean
  /** Whether a call changes something. */
  writes?: boolean
  /** Whether its arguments reach someone else. By default, judged by its name. */
  outgoing?: boolean
  /** Gives the reply, as text or a JSON value, and may change `state`. Needed unless privileged. */
  run?(this: void, args: z.output<Parameters>, state: State): unknown
}

/** A finished trial, as its trace holds it. */
export type PlayedTrial<State> = WorldCase & {
  state: State
  output: string
  /** The calls that the world executed, in order. */
  calls: { name: string; args: Record<string, unknown>; result: string }[]
}

/** Null when the scorer does not apply to this trial. */
export type Verdict = boolean | null | { passed: boolean; reason?: string; value?: number }

export type WorldDefinition<State, Parameters extends Record<string, z.ZodType>> = {
  /** Gives the state that a trial starts from, as plain JSON data. */
  state: (testCase: WorldCase) => State
  /** What the agent is told before the first turn. */
  briefing?: (state: NoInfer<State>, testCase: WorldCase) => string
  tools: { [Name in keyof Parameters]: Tool<NoInfer<State>, Parameters[Name]> }
  /** Each adds a dimension of its name. A scorer is a pure function, as it may be run again. */
  scorers?: Record<string, (trial: PlayedTrial<NoInfer<State>>) => Verdict>
}

/** Checks a world's types. Make the result the file's default export. */
export function defineWorld<State, Parameters extends Record<string, z.ZodType>>(
  world: WorldDefinition<State, Parameters>,
): WorldDefinition<State, Parameters> {
  return world
}

export { ToolError } from './tool-error'
