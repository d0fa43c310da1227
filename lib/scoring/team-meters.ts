import { compositeOf, partsOf } from '@/lib/stats/composite'
import { graphMetrics } from '@/lib/stats/graph-metrics'
import { outcomeOf } from '@/lib/trace/scores'
import type { Meter } from './metric'

export const graphMeter: Meter = {
  name: 'graph',
  version: 1,
  measure: ({ trace }) => graphMetrics(trace),
}

/** For any trial that is measured by more than its tool calls. It reads the other meters, so it comes last. */
export const compositeMeter: Meter = {
  name: 'composite',
  version: 1,

  measure(
    { measures, testCase, budget, settings, scores },
    earlier,
  ): Record<string, number | null> {
    const { toolSuccess: _calls, convergence: _path, ...others } = earlier
    const assessed = testCase.paper !== undefined || settings !== undefined
    if (!assessed && Object.keys(others).length === 0) return {}

    const outcome = outcomeOf(scores, true)
    const parts = partsOf({
      metric: (name) => earlier[name] ?? null,
      latencyMs: measures.latencyMs,
      budgetMs: budget.latencyMs,
      passShare: outcome === 'unscored' ? null : Number(outcome === 'passed'),
    })

    return {
      // Kept for each review, so that a repeat which wrote none counts in its case's mean.
      taskSuccess: testCase.paper ? parts.taskSuccess : null,
      composite: compositeOf(parts, settings?.weights),
    }
  },
}
