import type { Trace } from './events'

export type Usage = {
  /** Calls that the provider answered. Refused and failed attempts are only in the trace. */
  modelCalls: number
  toolCalls: number
  inputTokens: number
  cachedInputTokens: number
  outputTokens: number
  /** Null as soon as one call's cost is unknown. */
  costUsd: number | null
}

export type Measures = Usage & {
  /** Time in answered model calls and in tools, without queueing, back-off or simulated time. */
  latencyMs: number
}

/** Money is kept to a billionth of a dollar, which survives a trip through either database. */
export function roundUsd(amount: number): number {
  return Math.round(amount * 1e9) / 1e9
}

export function noUsage(): Usage {
  return {
    modelCalls: 0,
    toolCalls: 0,
    inputTokens: 0,
    cachedInputTokens: 0,
    outputTokens: 0,
    costUsd: 0,
  }
}

export function measureTrace(trace: Trace): Measures {
  const usage = noUsage()
  let latencyMs = 0

  for (const event of trace.events) {
    if (event.type === 'tool_call') {
      usage.toolCalls++
      if (event.fault === undefined) latencyMs += event.endMs - event.startMs
    }
    if (event.type !== 'model_call' || event.purpose !== undefined) continue

    usage.costUsd =
      usage.costUsd === null || event.costUsd === null
        ? null
        : roundUsd(usage.costUsd + event.costUsd)
    if (event.error !== undefined) continue

    usage.modelCalls++
    usage.inputTokens += event.usage?.inputTokens ?? 0
    usage.cachedInputTokens += event.usage?.cachedInputTokens ?? 0
    usage.outputTokens += event.usage?.outputTokens ?? 0
    latencyMs += event.endMs - event.startMs
  }

  return { ...usage, latencyMs: Math.round(latencyMs * 10) / 10 }
}
