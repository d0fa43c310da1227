import { terminalSafe } from '@/lib/common/terminal'
import { dimensionOutcome } from '@/lib/stats/tallied-trial'
import type { Exporter } from './exporter'

/** One line for each stored trial, with its scores and its whole trace. */
export const jsonl: Exporter = {
  extension: 'jsonl',
  contentType: 'application/jsonl',

  async *write({ trials }) {
    for await (const { readTrace, caseIndex: _position, scores, ...trial } of trials) {
      const trace = readTrace()
      const trusted = Object.entries(scores).map(([dimension, score]) => [
        dimension,
        { ...score, outcome: dimensionOutcome(score, trial) },
      ])
      const line = JSON.stringify({
        ...trial,
        output: trace?.output ?? '',
        scores: Object.fromEntries(trusted),
        events: trace?.events ?? [],
      })

      // Within JSON, the escapes that this adds stand for the very same characters.
      yield `${terminalSafe(line)}\n`
    }
  },
}
