import { sha256 } from '@/lib/common/hash'
import type { TestCase } from './case-schema'

export type PlannedTrial = {
  id: string
  testCase: TestCase
  caseIndex: number
  /** Counted from 1. */
  repeat: number
}

/** The same trial always gets the same id, so writing it twice is harmless. */
export function trialId(runId: string, caseId: string, repeat: number): string {
  return `${runId}.${sha256(caseId).slice(0, 16)}.${repeat}`
}

/** A run's trials, in the order that they start. An immutable suite and a repeat count fix them. */
export function* manifestOf(
  run: { id: string; repeats: number },
  cases: readonly TestCase[],
): Generator<PlannedTrial> {
  for (const [caseIndex, testCase] of cases.entries()) {
    for (let repeat = 1; repeat <= run.repeats; repeat++) {
      yield { id: trialId(run.id, testCase.id, repeat), testCase, caseIndex, repeat }
    }
  }
}
