import { TrialgateError } from '@/lib/common/errors'
import { counted, formatCount } from '@/lib/common/format'
import { LIMITS } from '@/lib/common/limits'
import { definitionOf, headerOf } from '@/lib/db/catalog'
import { findPrice, worstCost } from '@/lib/models/prices'
import { modelsOf, readKey } from '@/lib/models/resolve-model'
import { type Allowlist, refuseUrl } from '@/lib/net/allowlist'
import type { AgentDefinition } from '@/lib/suites/agent-schema'
import { DEFAULT_AGENT_LIMITS, DEFAULT_REPEATS } from '@/lib/suites/defaults'
import type { SuiteHeader } from '@/lib/suites/suite-schema'
import { boundsOf, toolsOf } from '@/lib/suites/world-outline'

export const DEFAULT_CONCURRENCY = 8

/** Covers a request's envelope and any prompt that the provider adds. */
const OVERHEAD_TOKENS = 1500

export type RunPlan = {
  suite: { header: SuiteHeader; caseCount: number; caseBytes: number }
  agent: AgentDefinition
  repeats: number
  trials: number
}

export function planRun(
  suite: { header: string; caseCount: number; caseBytes: number; faultCount: number },
  agent: { definition: string },
  askedRepeats: number | undefined,
): RunPlan {
  const header = headerOf(suite)
  const repeats = askedRepeats ?? header.repeats ?? DEFAULT_REPEATS
  const trials = suite.caseCount * repeats + suite.faultCount

  if (trials > LIMITS.trialsPerRun) {
    throw new TrialgateError(
      'over_limit',
      `${counted(suite.caseCount, 'case')} with ${counted(repeats, 'repeat')} are over the limit ` +
        `of ${formatCount(LIMITS.trialsPerRun)} trials in a run. Use fewer repeats.`,
    )
  }

  return { suite: { ...suite, header }, agent: definitionOf(agent), repeats, trials }
}

/** Refuses, before anything is spent, a run that could not work or could not keep its cap. */
export async function checkModels(
  agent: AgentDefinition,
  allowlist: Allowlist,
  capUsd: number | null,
): Promise<void> {
  for (const model of modelsOf(agent)) {
    const refusal = refuseUrl(new URL(model.baseUrl), allowlist)
    if (refusal !== null) throw new TrialgateError('not_allowlisted', refusal)

    readKey(model)

    if (capUsd !== null && !(await findPrice(model))) {
      throw new TrialgateError(
        'invalid_input',
        `A spend cap cannot be kept, because the model ${model.id} has no known price. ` +
          'State model.price in the agent, or run without a cap.',
      )
    }
  }
}

/**
 * What the run would cost if every trial took all its steps and every reply were as long as
 * allowed, rounded up to a cent. Null when the model has no price.
 */
export async function costCeiling({ suite, agent, trials }: RunPlan): Promise<number | null> {
  const [model] = modelsOf(agent)
  if (!model || agent.kind !== 'model') return 0

  const priceOf = await findPrice(model)
  if (!priceOf) return null

  const limits = { ...DEFAULT_AGENT_LIMITS, ...agent.limits }
  const tools = toolsOf(suite.header)
  const bounds = boundsOf(suite.header)
  const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value ?? ''))
  const caseBytes = Math.ceil(suite.caseBytes / suite.caseCount)
  const resultBytes = Math.max(caseBytes, bounds.resultBytes)
  const steps = tools.length > 0 ? limits.steps : Math.min(limits.steps, bounds.turns)
  const briefingBytes = typeof suite.header.world === 'string' ? bounds.resultBytes : 0

  let input =
    OVERHEAD_TOKENS + bytesOf(agent.instructions) + bytesOf(tools) + briefingBytes + caseBytes
  let tokens = 0
  let trialUsd = 0

  for (let step = 0; step < steps && tokens < limits.tokens; step++) {
    trialUsd += worstCost(priceOf, input, model.maxOutputTokens)
    tokens += input + model.maxOutputTokens
    input += model.maxOutputTokens + resultBytes
  }

  return Math.ceil(trialUsd * trials * 100) / 100
}
