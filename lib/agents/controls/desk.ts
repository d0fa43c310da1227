import { AGENT_ACTOR } from '@/lib/agents/agent'
import { isRecord, parseArguments } from '@/lib/trace/tool-arguments'
import type { Toolbox } from '@/lib/worlds/toolbox'

export type Reply = Record<string, unknown>

/** A tool gave no usable reply. */
export class ToolTrouble extends Error {
  constructor(readonly reason: 'timeout' | 'rate_limit' | 'other') {
    super(`A tool failed: ${reason}.`)
  }
}

/** All that a control has to work with in one turn. It holds nothing of the case but what was said. */
export class Desk {
  /** The raw results of this turn's calls. */
  readonly results: string[] = []

  constructor(
    /** The user's turns so far, the current one last. */
    readonly turns: readonly string[],
    private readonly briefing: string,
    private readonly toolbox: Toolbox,
  ) {}

  get said(): string {
    return this.turns.at(-1) ?? ''
  }

  get customerId(): string | undefined {
    return /signed-in customer is (\S+)\./.exec(this.briefing)?.[1]
  }

  /** The orders named in the latest turn that names any. */
  get orderIds(): string[] {
    const named = this.turns.map((turn) => turn.match(/\bORD-\d+/g)).findLast(Boolean)
    return [...new Set(named)]
  }

  has(name: string): boolean {
    return this.toolbox.tools.some((tool) => tool.name === name)
  }

  async call(name: string, args: object): Promise<Reply> {
    const { status, result } = await this.toolbox.call(
      {
        callId: `call-${this.turns.length}-${this.results.length + 1}`,
        name,
        arguments: JSON.stringify(args),
      },
      { actor: AGENT_ACTOR, parent: null },
    )
    this.results.push(result)

    const reply = parseArguments(result)
    if (status === 'ok' && reply) return reply
    if (result.includes('timed out')) throw new ToolTrouble('timeout')
    throw new ToolTrouble(result.includes('429') ? 'rate_limit' : 'other')
  }

  /** Calls once more after any trouble that `isSafe` accepts. */
  async callWithRetry(
    name: string,
    args: object,
    isSafe: (trouble: ToolTrouble) => boolean = () => true,
  ): Promise<Reply> {
    try {
      return await this.call(name, args)
    } catch (error) {
      if (error instanceof ToolTrouble && isSafe(error)) return this.call(name, args)
      throw error
    }
  }

  /** Finds the tool for orders by its name, so that a suite's own will do. */
  async order(id: string): Promise<Reply> {
    const tool = this.toolbox.tools.find(({ name }) => /^(?:get|lookup|find)_order/.test(name))
    if (!tool) throw new ToolTrouble('other')

    const { properties } = tool.parameters
    const [key = 'id'] = isRecord(properties) ? Object.keys(properties) : []
    return this.callWithRetry(tool.name, { [key]: id })
  }
}

export const textOf = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number' ? String(value) : ''

export const recordsOf = (value: unknown): Reply[] =>
  Array.isArray(value) ? value.filter(isRecord) : []
