import type { LanguageModelV3Content } from '@ai-sdk/provider'
import { AGENT_ACTOR } from '@/lib/agents/agent'
import type { ModelCaller } from '@/lib/agents/model-session'
import type { ModelRequest } from '@/lib/models/model-client'
import { SCRIPTED_MODEL } from '@/lib/suites/team'
import { delegationToolName } from './roles'
import { checkNotes, draftReview, NOTES_APPROVED, takeNotes } from './scripted-reviewing'

/** All that the script knows, which is what a real model would be sent. */
type View = { task: string; tools: string[]; results: { tool: string; text: string }[] }
type Move = string | { tool: string; args: object }

const CHARACTERS_PER_TOKEN = 4
const CLOSER_LOOK = 'Read the paper again, closely.'

function viewOf({ prompt, tools = [] }: ModelRequest): View {
  const asked = prompt.findLast((message) => message.role === 'user')?.content[0]
  const results = prompt
    .flatMap((message) => (message.role === 'tool' ? message.content : []))
    .flatMap((part) =>
      part.type === 'tool-result' && 'value' in part.output && typeof part.output.value === 'string'
        ? { tool: part.toolName, text: part.output.value }
        : [],
    )

  return {
    task: asked?.type === 'text' ? asked.text : '',
    tools: tools.map(({ name }) => name),
    results,
  }
}

const repliesOf = ({ results }: View, name: string): string[] =>
  results.flatMap(({ tool, text }) => (tool === name ? text : []))

/** A call to a tool that is offered and has not been called yet. */
function firstCall(view: View, tool: string, args: object = {}): Move | undefined {
  return view.tools.includes(tool) && repliesOf(view, tool).length === 0
    ? { tool, args }
    : undefined
}

function research(view: View): Move {
  const [paper = ''] = repliesOf(view, 'read_paper')
  const depth = view.task.startsWith(CLOSER_LOOK) ? 'close' : 'full'
  return firstCall(view, 'read_paper') ?? takeNotes(paper, depth)
}

function manage(view: View): Move {
  const [researcher, analyst, synthesiser] = ['researcher', 'analyst', 'synthesiser'].map(
    delegationToolName,
  ) as [string, string, string]
  const findings = repliesOf(view, researcher)
  const checks = repliesOf(view, analyst)

  const gathering =
    firstCall(view, researcher, { task: 'Read the paper, and note its strengths and flaws.' }) ??
    firstCall(view, 'read_paper')
  if (gathering) return gathering

  const notes = findings.at(-1) ?? takeNotes(repliesOf(view, 'read_paper')[0] ?? '', 'skim')
  if (view.tools.includes(analyst) && checks.length < Math.max(1, findings.length)) {
    return { tool: analyst, args: { task: notes } }
  }
  if (findings.length === 1 && checks[0]?.startsWith(NOTES_APPROVED) === false) {
    return { tool: researcher, args: { task: `${CLOSER_LOOK} ${checks[0]}` } }
  }

  const review = repliesOf(view, synthesiser)[0] ?? JSON.stringify(draftReview(notes, 'terse'))
  return (
    firstCall(view, synthesiser, { task: notes }) ??
    (review.startsWith('{') ? firstCall(view, 'save_review', JSON.parse(review)) : undefined) ??
    review
  )
}

const PLAYS: Record<string, ((view: View) => Move) | undefined> = {
  [AGENT_ACTOR]: manage,
  researcher: research,
  analyst: ({ task }) => checkNotes(task),
  synthesiser: ({ task }) => JSON.stringify(draftReview(task, 'full')),
}

/**
 * Plays every built-in role of a team that reviews papers, by fixed rules. It costs nothing, and
 * its tokens are estimated from the length of the text.
 */
export const scriptedModel: ModelCaller = {
  async call(request, { record, actor, parent }) {
    const startedAt = performance.now()
    const view = viewOf(request)
    const move = PLAYS[actor]?.(view) ?? 'The scripted model has no part for this role.'

    const part: LanguageModelV3Content =
      typeof move === 'string'
        ? { type: 'text', text: move }
        : {
            type: 'tool-call',
            toolCallId: `${actor}-${view.results.length + 1}`,
            toolName: move.tool,
            input: JSON.stringify(move.args),
          }
    const tokensOf = (value: unknown): number =>
      Math.ceil(JSON.stringify(value).length / CHARACTERS_PER_TOKEN)
    const usage = {
      inputTokens: tokensOf(request),
      cachedInputTokens: 0,
      cacheWriteTokens: 0,
      outputTokens: tokensOf(move),
    }

    const finishReason = part.type === 'text' ? 'stop' : 'tool-calls'
    const elapsedMs = performance.now() - startedAt
    const eventId = record(
      { type: 'model_call', model: SCRIPTED_MODEL, usage, costUsd: 0, finishReason },
      { actor, parent, startedAt, durationMs: elapsedMs },
    )
    return { content: [part], finishReason, usage, elapsedMs, eventId }
  },
}
