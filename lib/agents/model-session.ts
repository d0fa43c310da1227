import type {
  LanguageModelV3Content,
  LanguageModelV3Message,
  LanguageModelV3ToolResultPart,
} from '@ai-sdk/provider'
import type { ModelClient, ModelRequest, RecordedReply } from '@/lib/models/model-client'
import type { RecordEvent } from '@/lib/trace/recorder'
import { parseArguments } from '@/lib/trace/tool-arguments'
import type { Toolbox } from '@/lib/worlds/toolbox'
import { AgentCrash, type AgentSession, type Message } from './agent'
import type { Allowance } from './allowance'

export type ModelCaller = Pick<ModelClient, 'call'>

export type Seat = {
  client: ModelCaller
  allowance: Allowance
  record: RecordEvent
  actor: string
  /** For a helper, the delegation that all its events belong to. */
  parent?: number
}

type AssistantPart = Extract<LanguageModelV3Message, { role: 'assistant' }>['content'][number]

const UNFINISHED: Partial<Record<RecordedReply['finishReason'], string>> = {
  length: 'The reply was cut off at maxOutputTokens. Raise that limit in the agent.',
  error: 'The provider ended the reply with an error.',
}

/** A reply as the next request's history. The metadata holds signatures that providers demand. */
function asHistory(part: LanguageModelV3Content): AssistantPart[] {
  const providerOptions = part.providerMetadata

  if (part.type === 'text' || part.type === 'reasoning') {
    const empty = part.text === '' && providerOptions === undefined
    return empty ? [] : [{ type: part.type, text: part.text, providerOptions }]
  }
  if (part.type !== 'tool-call') return []

  // Providers refuse a history with broken arguments. The trace keeps the raw text.
  const input = parseArguments(part.input) ?? {}
  const { toolCallId, toolName } = part
  return [{ type: 'tool-call', toolCallId, toolName, input, providerOptions }]
}

export function textOf({ content }: Pick<RecordedReply, 'content'>): string {
  return content.map((part) => (part.type === 'text' ? part.text : '')).join('')
}

function describeTools({ tools }: Toolbox): ModelRequest['tools'] {
  if (tools.length === 0) return undefined

  return tools.map(({ name, description, parameters }) => ({
    type: 'function',
    name,
    description,
    inputSchema: parameters,
  }))
}

/** The tool loop: call the model, run the tools that it asks for, repeat until it answers. */
export class ModelSession implements AgentSession {
  readonly #prompt: LanguageModelV3Message[] = []
  #messagesSeen = 0

  constructor(
    private readonly seat: Seat,
    system: readonly (string | undefined)[],
  ) {
    // Some chat templates take only one system message.
    const content = system.filter(Boolean).join('\n\n')
    if (content) this.#prompt.push({ role: 'system', content })
  }

  async respond(messages: readonly Message[], toolbox: Toolbox): Promise<string> {
    for (const { role, text } of messages.slice(this.#messagesSeen)) {
      this.#prompt.push({ role, content: [{ type: 'text', text }] })
    }
    // The answer to come will be in the prompt already, with the calls that led to it.
    this.#messagesSeen = messages.length + 1

    const tools = describeTools(toolbox)
    while (!this.seat.allowance.isUsedUp()) {
      const reply = await this.#callModel(tools)
      const text = textOf(reply)
      const asksForTools = reply.content.some((part) => part.type === 'tool-call')
      const unfinished = UNFINISHED[reply.finishReason]
      this.#prompt.push({ role: 'assistant', content: reply.content.flatMap(asHistory) })

      if (!asksForTools && unfinished === undefined) {
        if (text.trim() !== '') return text
        throw new AgentCrash(`The model's reply was empty (finish reason: ${reply.finishReason}).`)
      }

      if (text.trim() !== '') {
        this.seat.record({ type: 'message', role: 'assistant', text }, this.#placeOf(reply))
      }
      // Even in a reply that was cut off, an attempt at a tool is evidence.
      this.#prompt.push({ role: 'tool', content: await this.#runTools(reply, toolbox) })
      if (unfinished !== undefined) throw new Error(unfinished)
    }

    return ''
  }

  #placeOf(reply: RecordedReply): { actor: string; parent: number } {
    return { actor: this.seat.actor, parent: this.seat.parent ?? reply.eventId }
  }

  async #callModel(tools: ModelRequest['tools']): Promise<RecordedReply> {
    const { client, allowance, record, actor, parent } = this.seat
    const reply = await client.call(
      { prompt: this.#prompt, tools },
      { record, actor, parent, ...allowance.forNextCall() },
    )

    allowance.charge(reply)
    return reply
  }

  async #runTools(
    reply: RecordedReply,
    toolbox: Toolbox,
  ): Promise<LanguageModelV3ToolResultPart[]> {
    const results: LanguageModelV3ToolResultPart[] = []

    for (const part of reply.content) {
      if (part.type !== 'tool-call') continue

      const { toolCallId, toolName } = part
      const { status, result } = await toolbox.call(
        { callId: toolCallId, name: toolName, arguments: part.input },
        this.#placeOf(reply),
      )
      const output = { type: status === 'ok' ? 'text' : 'error-text', value: result } as const
      results.push({ type: 'tool-result', toolCallId, toolName, output })
    }

    return results
  }
}
