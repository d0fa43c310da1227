import { stringify } from 'csv-stringify/sync'
import { terminalSafe } from '@/lib/common/terminal'
import { trialProblems } from '@/lib/gate/trial-problems'
import { DIMENSIONS } from '@/lib/scoring/scorers'
import { dimensionOutcome } from '@/lib/stats/tallied-trial'
import type { Exporter } from './exporter'

const MEASURES = [
  'latencyMs',
  'costUsd',
  'modelCalls',
  'toolCalls',
  'inputTokens',
  'cachedInputTokens',
  'outputTokens',
] as const

/**
 * A spreadsheet runs a cell that starts like a formula, also after spaces. Text that holds another
 * separator is quoted too, or a spreadsheet that splits there would find new cells inside it.
 */
export function row(cells: (string | number | null)[]): string {
  const inert = (text: string): string =>
    terminalSafe(text).replace(/^(?=\s*[=+\-@＝＋－＠]|\t)/, "'")
  return stringify([cells], { quoted_match: /[;\t|]/, cast: { string: inert } })
}

/** One row for each stored trial, with a column for each dimension. */
export const csv: Exporter = {
  extension: 'csv',
  contentType: 'text/csv; charset=utf-8',

  async *write({ trials }) {
    yield row([
      'caseId',
      'repeat',
      'fault',
      'outcome',
      ...DIMENSIONS,
      ...MEASURES,
      'findings',
      'output',
    ])

    for await (const trial of trials) {
      const dimensions = DIMENSIONS.map((dimension) => {
        const score = trial.scores[dimension]
        return score ? dimensionOutcome(score, trial) : null
      })

      yield row([
        trial.caseId,
        trial.repeat,
        trial.fault,
        trial.outcome,
        ...dimensions,
        ...MEASURES.map((measure) => trial[measure]),
        trialProblems(trial).join(' '),
        trial.readTrace()?.output ?? null,
      ])
    }
  },
}
