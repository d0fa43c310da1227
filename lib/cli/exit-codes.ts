import type { GateResult } from '@/lib/gate/decide-gate'

export const EXIT = { done: 0, failed: 1, usage: 2 } as const

export const EXIT_BY_GATE: Record<GateResult, number> = {
  eligible: EXIT.done,
  needs_review: 3,
  blocked: 4,
  incomplete: 5,
}
