import type {
  LanguageModelV3,
  LanguageModelV3CallOptions,
  LanguageModelV3Content,
  LanguageModelV3GenerateResult,
  LanguageModelV3Reasoning,
  LanguageModelV3Text,
  LanguageModelV3Usage,
} from '@ai-sdk/provider'
import type { TokenUsage } from '@/lib/trace/events'
import { ELAPSED_HEADER } from './sdk-fetch'

export type ModelReply = {
  content: LanguageModelV3Content[]
  finishReason: LanguageModelV3GenerateResult['finishReason']['unified']
  usage: TokenUsage | null
  elapsedMs: number
}

type Generated = Pick<
  LanguageModelV3GenerateResult,
  'content' | 'finishReason' | 'usage' | 'response'
>

type TextBlock = LanguageModelV3Text | LanguageModelV3Reasoning

const MOST_PLAUSIBLE_TOKENS = 100_000_000

function usageOf({ inputTokens, outputTokens }: LanguageModelV3Usage): TokenUsage | null {
  const usage = {
    inputTokens: inputTokens.total ?? 0,
    cachedInputTokens: inputTokens.cacheRead ?? 0,
    cacheWriteTokens: inputTokens.cacheWrite ?? 0,
    outputTokens: outputTokens.total ?? 0,
  }

  // No request has zero tokens, so a zero means that the server does not count them.
  const believable =
    usage.inputTokens > 0 &&
    usage.cachedInputTokens + usage.cacheWriteTokens <= usage.inputTokens &&
    Object.values(usage).every(
      (count) => Number.isInteger(count) && count >= 0 && count <= MOST_PLAUSIBLE_TOKENS,
    )
  return believable ? usage : null
}

async function collectStream(
  model: LanguageModelV3,
  options: LanguageModelV3CallOptions,
): Promise<Generated> {
  const { stream, response } = await model.doStream(options)
  const content: LanguageModelV3Content[] = []
  const blocks = new Map<string, TextBlock>()

  for await (const part of stream) {
    if (part.type === 'tool-call') content.push(part)
    if (part.type === 'error') throw new Error(`The stream failed: ${describe(part.error)}`)
    if (part.type === 'finish') {
      const { finishReason, usage } = part
      if (finishReason.unified === 'other' && finishReason.raw === undefined) break
      return { content, finishReason, usage, response }
    }
    if (!('id' in part) || !/^(?:text|reasoning)-/.test(part.type)) continue

    const type = part.type.startsWith('text') ? 'text' : 'reasoning'
    const key = `${type} ${part.id}`
    const block: TextBlock = blocks.get(key) ?? { type, text: '' }
    if (!blocks.has(key)) content.push(block)
    blocks.set(key, block)

    if ('delta' in part) block.text += part.delta
    if ('providerMetadata' in part)
      block.providerMetadata = part.providerMetadata ?? block.providerMetadata
  }

  throw new Error('The stream ended before the reply did.')
}

function describe(error: unknown): string {
  return error instanceof Error ? error.message : JSON.stringify(error)
}

/** One request to the model, streamed or not, as one whole reply. */
export async function generate(
  model: LanguageModelV3,
  options: LanguageModelV3CallOptions,
  stream: boolean,
): Promise<ModelReply> {
  const result = stream ? await collectStream(model, options) : await model.doGenerate(options)

  return {
    content: result.content,
    finishReason: result.finishReason.unified,
    usage: usageOf(result.usage),
    elapsedMs: Number(result.response?.headers?.[ELAPSED_HEADER]),
  }
}
