import { counted } from '@/lib/common/format'
import type { CallContext, RecordedReply } from '@/lib/models/model-client'
import type { AgentLimits } from '@/lib/suites/defaults'
import type { RecordEvent } from '@/lib/trace/recorder'

/** The steps, tokens and time of one trial. A team's members all draw on the same. */
export class Allowance {
  readonly #used = { steps: 0, tokens: 0, milliseconds: 0 }
  #usedUp = false

  constructor(
    private readonly limits: AgentLimits,
    private readonly record: RecordEvent,
  ) {}

  /** The first time that it says so, it records which limit was reached. */
  isUsedUp(): boolean {
    const limit = (['steps', 'tokens'] as const).find((key) => this.#used[key] >= this.limits[key])
    if (limit === undefined || this.#usedUp) return this.#usedUp

    const allowed = counted(this.limits[limit], limit === 'steps' ? 'model call' : 'token')
    const text = `The agent reached its limit of ${allowed} without answering.`
    this.record({ type: 'limit', limit, text }, { actor: 'trialgate' })
    this.#usedUp = true
    return true
  }

  forNextCall(): Pick<CallContext, 'timeoutMs' | 'continuing'> {
    return {
      timeoutMs: Math.max(1, this.limits.seconds * 1000 - this.#used.milliseconds),
      continuing: this.#used.steps > 0,
    }
  }

  charge({ usage, elapsedMs }: RecordedReply): void {
    this.#used.steps++
    this.#used.tokens += (usage?.inputTokens ?? 0) + (usage?.outputTokens ?? 0)
    this.#used.milliseconds += elapsedMs
  }
}
