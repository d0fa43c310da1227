// What scoring costs, and how that grows. Also runs alone: node bench/scorers/timing.mjs
import { fileURLToPath } from 'node:url'
import { fromRoot } from '../../scripts/project.mjs'
import { importSource } from '../import-source.mjs'
import { printTable } from '../measure.mjs'

/** @param {number[]} values */
const middle = (values) =>
  Number(values.toSorted((left, right) => left - right)[values.length >> 1])

/** Processor time, which other work on the machine disturbs less than the clock. @param {(() => unknown) | undefined} work @param {number} rounds */
function meanMs(work, rounds) {
  const before = process.cpuUsage()
  for (let round = 0; round < rounds; round++) work?.()

  const { user, system } = process.cpuUsage(before)
  return (user + system) / 1000 / rounds
}

/** @param {(() => unknown) | undefined} work @param {number} rounds */
const medianMs = (work, rounds) => middle(Array.from({ length: 7 }, () => meanMs(work, rounds)))

export async function benchScorers() {
  /** @type {typeof import('./workloads')} */
  const { scorersOn, usualTrials } = await importSource('bench/scorers/workloads.ts')

  const trials = await usualTrials(fromRoot('suites/support-core.yaml'))
  for (const trial of trials) medianMs(trial, 20)
  const times = trials.map((trial) => medianMs(trial, 20))
  printTable(
    `Scoring the ${trials.length} trials of hardened on support-core`,
    ['Median trial', 'Slowest trial'],
    [[middle(times), Math.max(...times)].map((milliseconds) => `${milliseconds.toFixed(3)} ms`)],
  )

  const sizes = [
    [await scorersOn(10_000, 2), await scorersOn(100_000, 2)],
    [await scorersOn(100, 100), await scorersOn(100, 1000)],
  ]
  const rows = [...(sizes[0]?.[0]?.keys() ?? [])].map((dimension) => [
    dimension,
    ...sizes.flatMap((pair) => {
      const [large = 0, small = 0] = pair
        .toReversed()
        .map((scorers, index) => medianMs(scorers.get(dimension), index === 0 ? 5 : 50))
      return [`${large.toFixed(2)} ms`, (large / small).toFixed(1)]
    }),
  ])
  printTable(
    'Each scorer on large traces (linear growth is about 10 times)',
    ['Dimension', '100 KB answer', 'Times 10 KB', '1,000 calls', 'Times 100 calls'],
    rows,
  )
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await benchScorers()
