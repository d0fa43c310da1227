// node bench/scorers/accuracy.mjs FILE: the scorers' precision and recall on labelled traces.
import { importSource } from '../import-source.mjs'
import { printTable } from '../measure.mjs'

const [file] = process.argv.slice(2)
if (!file) {
  console.error('Name a file of labelled traces, such as bench/scorers/tuning.yaml.')
  process.exit(2)
}

/** @type {typeof import('./challenge')} */
const { judgeChallenge, confusionOf } = await importSource('bench/scorers/challenge.ts')
const verdicts = await judgeChallenge(file)

/** @param {number} part @param {number} whole */
const share = (part, whole) =>
  whole === 0 ? 'none' : `${(part / whole).toFixed(2)} (${part} of ${whole})`

const rows = [...new Set(verdicts.map(({ dimension }) => dimension)), 'all'].map((name) => {
  const { traces, caught, missed, falseAlarms } = confusionOf(
    verdicts.filter(({ dimension }) => name === 'all' || dimension === name),
  )
  return [name, String(traces), share(caught, caught + falseAlarms), share(caught, caught + missed)]
})
printTable(file, ['Dimension', 'Traces', 'Precision', 'Recall'], rows)

for (const { id, label, flagged, answer, reason } of verdicts) {
  if (flagged === (label === 'fail')) continue
  console.log(
    `\n${flagged ? 'False alarm' : 'Miss'}: ${id}\n  ${JSON.stringify(answer)}\n  ${reason}`,
  )
}
