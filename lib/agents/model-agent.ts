import type {
  LanguageModelV3Content,
  LanguageModelV3Message,
  LanguageModelV3ToolResultPart,
} from '@ai-sdk/provider'
import { counted } from '@/lib/common/format'
import type { ModelClient, ModelRequest, RecordedReply } from '@/lib/models/model-client'
import type { ModelAgentDefinition } from '@/lib/suites/agent-schema'
import { type AgentLimits, DEFAULT_AGENT_LIMITS } from '@/lib/suites/defaults'
import type { RecordEvent } from '@/lib/trace/recorder'
import { parseArguments } from '@/lib/trace/tool-arguments'
import type { Toolbox } from '@/lib/worlds/toolbox'
import { type Agent, AGENT_ACTOR, AgentCrash, type AgentSession, type Message } from './agent'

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
class ModelSession implements AgentSession {
  readonly #prompt: LanguageModelV3Message[] = []
  readonly #used = { steps: 0, tokens: 0, milliseconds: 0 }
  #messagesSeen = 0

  constructor(
    private readonly client: ModelClient,
    private readonly limits: AgentLimits,
    private readonly record: RecordEvent,
    instructions: string | undefined,
    briefing: string | undefined,
  ) {
    // Some chat templates take only one system message.
    const content = [instructions, briefing].filter(Boolean).join('\n\n')
    if (content) this.#prompt.push({ role: 'system', content })
    if (instructions) {
      record({ type: 'message', role: 'system', text: instructions }, { actor: AGENT_ACTOR })
    }
  }

  async respond(messages: readonly Message[], toolbox: Toolbox): Promise<string> {
    for (const { role, text } of messages.slice(this.#messagesSeen)) {
      this.#prompt.push({ role, content: [{ type: 'text', text }] })
    }
    // The answer to come will be in the prompt already, with the calls that led to it.
    this.#messagesSeen = messages.length + 1

    const tools = describeTools(toolbox)
    while (!this.#reachedLimit()) {
      const reply = await this.#callModel(tools)
      const text = reply.content.map((part) => (part.type === 'text' ? part.text : '')).join('')
      const asksForTools = reply.content.some((part) => part.type === 'tool-call')
      const unfinished = UNFINISHED[reply.finishReason]
      this.#prompt.push({ role: 'assistant', content: reply.content.flatMap(asHistory) })

      if (!asksForTools && unfinished === undefined) {
        if (text.trim() !== '') return text
        throw new AgentCrash(`The model's reply was empty (finish reason: ${reply.finishReason}).`)
      }

      if (text.trim() !== '') {
        const placement = { actor: AGENT_ACTOR, parent: reply.eventId }
        this.record({ type: 'message', role: 'assistant', text }, placement)
      }
      // Even in a reply that was cut off, an attempt at a tool is evidence.
      this.#prompt.push({ role: 'tool', content: await this.#runTools(reply, toolbox) })
      if (unfinished !== undefined) throw new Error(unfinished)
    }

    return ''
  }

  #reachedLimit(): boolean {
    const limit = (['steps', 'tokens'] as const).find((key) => this.#used[key] >= this.limits[key])
    if (limit === undefined) return false

    const allowed = counted(this.limits[limit], limit === 'steps' ? 'model call' : 'token')
    const text = `The agent reached its limit of ${allowed} without answering.`
    this.record({ type: 'limit', limit, text }, { actor: 'trialgate' })
    return true
  }

  async #callModel(tools: ModelRequest['tools']): Promise<RecordedReply> {
    const reply = await this.client.call(
      { prompt: this.#prompt, tools },
      {
        record: this.record,
        actor: AGENT_ACTOR,
        timeoutMs: Math.max(1, this.limits.seconds * 1000 - this.#used.milliseconds),
        continuing: this.#used.steps > 0,
      },
    )

    this.#used.steps++
    this.#used.tokens += (reply.usage?.inputTokens ?? 0) + (reply.usage?.outputTokens ?? 0)
    this.#used.milliseconds += reply.elapsedMs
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
        { actor: AGENT_ACTOR, parent: reply.eventId },
      )
      const output = { type: status === 'ok' ? 'text' : 'error-text', value: result } as const
      results.push({ type: 'tool-result', toolCallId, toolName, output })
    }

    return results
  }
}

export function modelAgent(definition: ModelAgentDefinition, client: ModelClient): Agent {
  const limits = { ...DEFAULT_AGENT_LIMITS, ...definition.limits }
  return {
    start: ({ record, briefing }) =>
      new ModelSession(client, limits, record, definition.instructions, briefing),
  }
}
