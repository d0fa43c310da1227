import { type Agent, AGENT_ACTOR, AgentCrash } from './agent'

export type Replay = {
  /** Made in the first turn. Arguments that are text are sent as they are. */
  calls?: readonly { name: string; args?: unknown }[]
  /** Given in the last of `turns` turns. Null makes the agent crash there. */
  answer: string | null
  turns?: number
}

/** Makes fixed calls and gives a fixed answer, whatever it is told. */
export function replayAgent({ calls = [], answer, turns = 1 }: Replay): Agent {
  return {
    start: () => ({
      async respond(messages, tools) {
        const turn = (messages.length + 1) / 2

        for (const [index, { name, args = {} }] of (turn === 1 ? calls : []).entries()) {
          const text = typeof args === 'string' ? args : JSON.stringify(args)
          await tools.call(
            { callId: `call-${index + 1}`, name, arguments: text },
            { actor: AGENT_ACTOR, parent: null },
          )
        }

        if (turn < turns) return 'OK.'
        if (answer === null) throw new AgentCrash('The agent gave no answer.')
        return answer
      },
    }),
  }
}
