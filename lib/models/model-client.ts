import { setTimeout as sleep } from 'node:timers/promises'
import type { LanguageModelV3, LanguageModelV3CallOptions } from '@ai-sdk/provider'
import { RunHalted } from '@/lib/common/errors'
import type { Scrub } from '@/lib/common/secrets'
import type { HttpClient } from '@/lib/net/http-client'
import type { ModelCallEvent } from '@/lib/trace/events'
import type { RecordEvent } from '@/lib/trace/recorder'
import { diagnoseFailure, type Failure } from './diagnose-failure'
import { generate, type ModelReply } from './generate'
import { createLanguageModel, PROVIDER_OPTIONS } from './language-model'
import { findPrice, type PriceOf, worstCost } from './prices'
import { readKey, type ResolvedModel } from './resolve-model'
import { type Admission, type Throttle, throttleFor } from './throttle'

/** Holds `usd` against the spend cap. The function that it gives settles to the real cost. */
export type Reserve = (usd: number, continuing: boolean) => Promise<(spentUsd: number) => void>

/** What a run lends to its models. Both signals carry a `RunHalted` as their reason. */
export type ModelServices = {
  http: HttpClient
  scrub: Scrub
  reserve: Reserve
  /** Start no further call. */
  halting: AbortSignal
  /** Drop the calls in flight too. */
  aborting: AbortSignal
}

export type ModelRequest = Pick<LanguageModelV3CallOptions, 'prompt' | 'tools' | 'responseFormat'>

export type CallContext = {
  record: RecordEvent
  actor: string
  parent?: number | null
  purpose?: ModelCallEvent['purpose']
  /** For the provider alone. Waiting for the throttle or the ledger does not count. */
  timeoutMs: number
  /** Whether this trial has paid for calls already, which gives it priority near the cap. */
  continuing: boolean
}

export type RecordedReply = ModelReply & { eventId: number }

const MOST_ATTEMPTS = 3
const MOST_THROTTLED_ATTEMPTS = 12
const FIRST_BACKOFF_MS = 250
const LONGEST_RETRY_AFTER_MS = 60_000
const UNREACHABLE_CALLS_BEFORE_HALT = 20

/** Anthropic bills a hidden system prompt of several hundred tokens whenever tools are sent. */
const ANTHROPIC_TOOL_PROMPT_TOKENS = 1000

/** Calls one model for a run: reserved, paced, retried and recorded. */
export class ModelClient {
  readonly #throttle: Throttle
  #unreachableInARow = 0
  /** The most tokens that the provider has billed beyond a request's bytes. */
  #hiddenTokens = 0

  private constructor(
    private readonly model: ResolvedModel,
    private readonly languageModel: LanguageModelV3,
    private readonly priceOf: PriceOf | null,
    private readonly services: ModelServices,
  ) {
    this.#throttle = throttleFor(model)
  }

  static async connect(
    model: ResolvedModel,
    services: ModelServices,
    create = createLanguageModel,
  ): Promise<ModelClient> {
    const languageModel = await create(model, readKey(model), services.http)
    return new ModelClient(model, languageModel, await findPrice(model), services)
  }

  /** Throws `RunHalted` when no trial can go on, and a plain error when only this one cannot. */
  async call(request: ModelRequest, context: CallContext): Promise<RecordedReply> {
    const { halting } = this.services
    let failed = 0
    let throttled = 0

    for (;;) {
      const result = await this.#attempt(request, context)
      if (!('kind' in result)) {
        this.#unreachableInARow = 0
        return result
      }

      const { kind, message, retryAfterMs } = result
      if (kind === 'fatal') throw new RunHalted('failed', message)
      if (kind === 'throttled' && ++throttled < MOST_THROTTLED_ATTEMPTS) continue

      const waitMs = retryAfterMs ?? FIRST_BACKOFF_MS * 2 ** failed * (0.5 + Math.random() / 2)
      const retryable = kind === 'transient' || kind === 'unreachable'
      if (!retryable || ++failed >= MOST_ATTEMPTS || waitMs > LONGEST_RETRY_AFTER_MS) {
        const down =
          kind === 'unreachable' && ++this.#unreachableInARow >= UNREACHABLE_CALLS_BEFORE_HALT
        throw down ? new RunHalted('failed', message) : new Error(message)
      }

      await sleep(Math.ceil(waitMs), undefined, { signal: halting })
    }
  }

  async #attempt(request: ModelRequest, context: CallContext): Promise<RecordedReply | Failure> {
    const { model, priceOf, services } = this
    const { actor, parent, purpose } = context
    services.halting.throwIfAborted()

    // No token is shorter than a byte, so a request's bytes bound its input tokens.
    const bytes = priceOf ? Buffer.byteLength(JSON.stringify(request)) : 0
    const toolPrompt = model.api === 'anthropic' && request.tools ? ANTHROPIC_TOOL_PROMPT_TOKENS : 0
    const inputBound = bytes + Math.max(toolPrompt, this.#hiddenTokens)
    const reserved = priceOf ? worstCost(priceOf, inputBound, model.maxOutputTokens) : 0
    const settle = await services.reserve(reserved, context.continuing)

    let spent = 0
    let admission: Admission | undefined
    try {
      admission = await this.#throttle.admit(services.halting)
      spent = reserved

      const startedAt = performance.now()
      const result = await this.#send(request, context.timeoutMs)
      const record = (body: Omit<ModelCallEvent, 'type' | 'model'>, durationMs: number): number =>
        context.record(
          { type: 'model_call', model: model.id, ...body, ...(purpose && { purpose }) },
          { actor, parent, startedAt, durationMs },
        )

      if ('kind' in result) {
        if (!result.maybeBilled) spent = 0
        const costUsd = priceOf ? 0 : null
        record({ usage: null, costUsd, error: result.message }, performance.now() - startedAt)

        const hopeless = result.kind === 'throttled' && !admission.throttled(result.retryAfterMs)
        if (!hopeless) return result
        return {
          ...result,
          kind: 'fatal',
          message: `${result.message} The rate limit did not lift.`,
        }
      }

      admission.succeeded()
      const { usage, finishReason, elapsedMs } = result
      const costUsd = priceOf && usage ? priceOf(usage) : null
      spent = costUsd ?? reserved
      this.#hiddenTokens = Math.max(this.#hiddenTokens, (usage?.inputTokens ?? 0) - bytes)

      return { ...result, eventId: record({ usage, costUsd, finishReason }, elapsedMs) }
    } finally {
      admission?.leave()
      settle(spent)
    }
  }

  async #send(request: ModelRequest, timeoutMs: number): Promise<ModelReply | Failure> {
    const { model, services } = this
    const controller = new AbortController()
    const abort = (): void => controller.abort()
    const timer = setTimeout(abort, timeoutMs)
    services.aborting.addEventListener('abort', abort)

    try {
      const options = {
        prompt: request.prompt,
        tools: request.tools,
        responseFormat: request.responseFormat,
        maxOutputTokens: model.maxOutputTokens,
        temperature: model.temperature,
        providerOptions: PROVIDER_OPTIONS[model.api],
        abortSignal: controller.signal,
      }
      return await generate(this.languageModel, options, model.stream ?? false)
    } catch (error) {
      services.aborting.throwIfAborted()
      if (!controller.signal.aborted) return diagnoseFailure(error, model, services.scrub)

      const message = 'The model did not answer within the time limit (limits.seconds).'
      return { kind: 'rejected', message, maybeBilled: true }
    } finally {
      clearTimeout(timer)
      services.aborting.removeEventListener('abort', abort)
    }
  }
}
