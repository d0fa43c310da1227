import type { DeclaredTool, SuiteHeader } from './suite-schema'
import { SUPPORT_TOOLS } from './support-tools'

/** What can be known of a suite's world without a case. Safe to import in the browser. */

/** No reply from the support world's own records is longer, and nor is its briefing. */
export const SUPPORT_RESULT_BYTES = 2500

export function toolsOf({ world }: Pick<SuiteHeader, 'world'>): readonly DeclaredTool[] {
  return world === 'support' ? SUPPORT_TOOLS : (world?.tools ?? [])
}

/** Bounds for a cost estimate. What a case adds is bounded by the size of that case. */
export function boundsOf(header: SuiteHeader): { resultBytes: number; turns: number } {
  const sizes = toolsOf(header).map(
    ({ returns }) => new TextEncoder().encode(JSON.stringify(returns ?? '')).length,
  )

  return {
    resultBytes: header.world === 'support' ? SUPPORT_RESULT_BYTES : Math.max(0, ...sizes),
    turns: header.turns ?? 1,
  }
}
