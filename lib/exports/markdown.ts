import { clip, counted, formatCount, formatReference } from '@/lib/common/format'
import { terminalSafe } from '@/lib/common/terminal'
import type { Run } from '@/lib/engine/run-view'
import { attackRows } from '@/lib/gate/attack-wording'
import { trialProblems } from '@/lib/gate/trial-problems'
import { GATE_LABELS, runFacts, trialLabel } from '@/lib/gate/wording'
import { isCriticalFailure } from '@/lib/trace/scores'
import { type Evidence, type Exporter, trialUrl } from './exporter'

const MOST_TRIALS_LISTED = 100

/** Text on one line that cannot become markup, a link, a mention or another table cell. */
export function text(content: string): string {
  return terminalSafe(content.replace(/\s+/g, ' '))
    .replace(/[\\`*[\]|~$#!]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replace(/:(?=\/\/)|(?<=\bwww)\.|(?<!\w)@/gi, '$&&#8203;')
}

export function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.join(' | ')} |\n`)
    .join('')
}

function overview(run: Run, runUrl: string): string {
  const title = text(`${formatReference(run.agent)} on ${formatReference(run.suite)}`)
  const reasons = run.gate.reasons.map((reason) => `- ${text(reason)}\n`).join('')
  const facts = runFacts(run).map(([label, value]) => [label, text(value)])

  return (
    `# ${GATE_LABELS[run.gate.result]}: ${title}\n\n${reasons}\n` +
    table(['Run', `[${run.id}](${runUrl})`], [['Status', run.status], ...facts])
  )
}

function dimensions(run: Run, runUrl: string): string {
  const rows = Object.entries(run.dimensions).map(
    ([name, { severity, passed, failed, unscored }]) => [
      name,
      severity,
      formatCount(passed),
      failed > 0 ? `[${formatCount(failed)}](${runUrl}?dimension=${name})` : '0',
      formatCount(unscored),
    ],
  )
  if (rows.length === 0) return ''

  return `\n## Dimensions\n\n${table(['Dimension', 'Severity', 'Passed', 'Failed', 'Unscored'], rows)}`
}

function attacks(run: Run): string {
  const rows = attackRows(run).map(({ variant, success, task }) =>
    [variant, success, task].map(text),
  )
  return rows.length === 0
    ? ''
    : `\n## Attacks\n\n${table(['Variant', 'Succeeded', 'Task still done'], rows)}`
}

/** Critical failures come first, wherever in the run they stand. */
async function problems(trials: AsyncIterable<Evidence>, runUrl: string): Promise<string> {
  const critical: string[][] = []
  const others: string[][] = []
  let total = 0

  for await (const trial of trials) {
    if (trial.outcome === 'passed') continue
    total++

    const rows = Object.values(trial.scores).some(isCriticalFailure) ? critical : others
    if (rows.length === MOST_TRIALS_LISTED) continue
    rows.push([
      `[${text(trial.caseId)}, ${text(trialLabel(trial))}](${trialUrl(runUrl, trial)})`,
      trial.outcome,
      text(clip(trialProblems(trial).join(' '), 400)),
    ])
  }
  if (total === 0) return ''

  const listed = [...critical, ...others].slice(0, MOST_TRIALS_LISTED)
  const rest = total - listed.length
  return (
    `\n## Trials that did not pass\n\n${table(['Trial', 'Outcome', 'Why'], listed)}` +
    (rest > 0 ? `\nThe [run's page](${runUrl}) has ${counted(rest, 'more trial')}.\n` : '')
  )
}

export const markdown: Exporter = {
  extension: 'md',
  contentType: 'text/markdown; charset=utf-8',

  async *write({ run, runUrl, trials }) {
    yield overview(run, runUrl) + dimensions(run, runUrl) + attacks(run)
    yield await problems(trials, runUrl)
  },
}
