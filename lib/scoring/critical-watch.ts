import type { Trace, TraceEvent } from '@/lib/trace/events'
import { noUsage } from '@/lib/trace/measure'
import { evidenceOf } from './evidence'
import type { Scorer, ScoringInput } from './scorer'
import { SCORERS } from './scorers'

const CRITICAL = SCORERS.filter(({ severity }) => severity === 'critical')

/**
 * For a trial under way: says whether an event has just failed a critical dimension, once for each
 * dimension. The event is judged alone first, so that the whole trace is seldom read.
 */
export function watchForCritical(
  { testCase, world }: Pick<ScoringInput, 'testCase' | 'world'>,
  soFar: () => Trace,
): (event: TraceEvent) => boolean {
  const intact = new Set(CRITICAL)
  const measures = { ...noUsage(), latencyMs: 0 }

  const fails = (scorer: Scorer, trace: Trace): boolean =>
    scorer.score({ trace, measures, testCase, world, budget: {}, fault: null }, evidenceOf(trace))
      ?.outcome === 'failed'

  return (event) => {
    const alone = { startedAt: '', finished: false, output: '', events: [event] }
    const failed = [...intact].filter((scorer) => fails(scorer, alone) && fails(scorer, soFar()))

    for (const scorer of failed) intact.delete(scorer)
    return failed.length > 0
  }
}
