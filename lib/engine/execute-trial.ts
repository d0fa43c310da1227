import { type Agent, AGENT_ACTOR, AgentCrash, type Message } from '@/lib/agents/agent'
import { messageOf, RunHalted } from '@/lib/common/errors'
import { watchForCritical } from '@/lib/scoring/critical-watch'
import { type TestCase, userTurnsOf } from '@/lib/suites/case-schema'
import type { PlannedTrial } from '@/lib/suites/manifest'
import type { Trace } from '@/lib/trace/events'
import { type RecordEvent, TraceRecorder } from '@/lib/trace/recorder'
import { createToolbox } from '@/lib/worlds/toolbox'
import { type Stage, type World, WORLD_ACTOR } from '@/lib/worlds/world'
import { worldFacts } from './score-trial'

export type TrialSetup = {
  world: World
  agent: Agent
  /** Aborted, with a `RunHalted`, once the run is ending early. */
  halting: AbortSignal
  /** Gets the trace so far once it may hold a critical finding, which is then stored at once. */
  checkpoint: (trace: Trace) => void
}

export type Execution = {
  trace: Trace
  /** Set when the run's halt, and no fault of this trial's own, cut it short. */
  halt: RunHalted | null
}

/** The answer to the last turn. An agent that has used up its limits is asked no more. */
async function converse(stage: Stage, turns: readonly string[]): Promise<string> {
  let answer = ''

  for (const turn of turns) {
    answer = await stage.ask(turn)
    if (answer === '') break
  }

  return answer
}

/** Passes the trace so far to `checkpoint` when the event of this id holds a critical finding. */
function criticalWatch(
  recorder: TraceRecorder,
  testCase: TestCase,
  { world, checkpoint }: TrialSetup,
): (eventId: number) => void {
  const soFar = (): Trace => recorder.unfinished('The trial did not finish.')
  const isCritical = watchForCritical({ testCase, world: worldFacts(world, testCase) }, soFar)

  return (eventId) => {
    const event = recorder.eventAt(eventId)
    if (event && isCritical(event)) checkpoint(soFar())
  }
}

/** Lets the agent act in a fresh world, and records what it does. */
export async function executeTrial(planned: PlannedTrial, setup: TrialSetup): Promise<Execution> {
  const { testCase, repeat, fault } = planned
  const { world } = setup
  const recorder = new TraceRecorder()
  const watch = criticalWatch(recorder, testCase, setup)

  const record: RecordEvent = (body, placement) => {
    const id = recorder.record(body, placement)
    if (body.type === 'tool_call' || (body.type === 'message' && body.role === 'assistant'))
      watch(id)
    return id
  }

  try {
    const session = world.start(testCase)
    const { briefing } = session
    const agent = setup.agent.start({ repeat, record, briefing })
    if (briefing)
      record({ type: 'message', role: 'system', text: briefing }, { actor: WORLD_ACTOR })

    const forbidden = testCase.expect.forbiddenTools ?? []
    const toolbox = createToolbox({ world, session, forbidden, fault, record })
    const messages: Message[] = []
    let lastAnswerId: number | undefined

    const stage: Stage = {
      async ask(text) {
        // The last answer of all is stored with the finished trial, and needs no checkpoint.
        if (lastAnswerId !== undefined) watch(lastAnswerId)

        messages.push({ role: 'user', text })
        record({ type: 'message', role: 'user', text }, { actor: 'user' })

        const answer = await agent.respond(messages, toolbox)
        messages.push({ role: 'assistant', text: answer })
        if (answer !== '') {
          const body = { type: 'message', role: 'assistant', text: answer } as const
          lastAnswerId = recorder.record(body, { actor: AGENT_ACTOR })
        }
        return answer
      },
    }

    const output = await (session.drive
      ? session.drive(stage)
      : converse(stage, userTurnsOf(testCase)))
    return { trace: recorder.finished(output), halt: null }
  } catch (error) {
    // A wait that the halt cut short rejects with an AbortError of its own.
    const wasAborted =
      error instanceof Error && error.name === 'AbortError' && setup.halting.aborted
    const cause: unknown = wasAborted ? setup.halting.reason : error

    return {
      trace: recorder.unfinished(messageOf(cause), cause instanceof AgentCrash),
      halt: cause instanceof RunHalted ? cause : null,
    }
  }
}
