// node bench/early-stopping.mjs FILE.csv
// Replays recorded outcomes through the early-stopping test. The file has a row for each case and a
// column for each model, holding 1, 0, or nothing for an error. Other columns are passed over.
import { readFileSync } from 'node:fs'
import { parse } from 'csv-parse/sync'
import { importSource } from './import-source.mjs'

const ORDERS = 200
const SMALLEST_DROP = 0.1

const { BettingTest } = /** @type {typeof import('@/lib/stats/betting-test')} */ (
  await importSource('lib/stats/betting-test.ts')
)
const { seededOrder } = /** @type {typeof import('@/lib/stats/seeded-order')} */ (
  await importSource('lib/stats/seeded-order.ts')
)

const [head = [], ...rows] = parse(readFileSync(String(process.argv[2])))
const models = head
  .map((_, column) => rows.map((row) => row[column]))
  .filter((cells) => cells.every((cell) => ['0', '1', ''].includes(String(cell))))
  .map((cells) => cells.map((cell) => (cell === '' ? null : Number(cell))))

const mean = (/** @type {number[]} */ values) =>
  values.reduce((sum, value) => sum + value, 0) / values.length

/** @typedef {(number | null)[]} Outcomes @param {Outcomes} base @param {Outcomes} candidate */
function dropOf(base, candidate) {
  return mean(
    base.flatMap((before, at) =>
      before === null || candidate[at] === null ? [] : before - Number(candidate[at]),
    ),
  )
}

/** The share of the cases that were run before the drop was found, or 1. @param {Outcomes} base @param {Outcomes} candidate @param {number} seed */
function shareRun(base, candidate, seed) {
  const order = seededOrder(base.length, seed)
  const test = new BettingTest(order.map((at) => base[at] ?? null))
  const stop = order.findIndex((at) => (test.observe(candidate[at] ?? null), test.worse))
  return stop < 0 ? 1 : (stop + 1) / base.length
}

const pairs = models.flatMap((base) =>
  models
    .filter((candidate) => dropOf(base, candidate) > SMALLEST_DROP)
    .map((candidate) => ({ base, candidate })),
)
const shares = pairs.flatMap(({ base, candidate }, pair) =>
  Array.from({ length: ORDERS }, (_, order) => shareRun(base, candidate, pair * ORDERS + order)),
)

console.log(`${pairs.length} pairs of models differ by over 10 points on ${rows.length} cases.`)
console.log(
  `Over ${ORDERS} orders each, the test stopped after ${(100 * mean(shares)).toFixed(1)}% of the cases on average.`,
)
console.log(
  `It never stopped in ${(100 * mean(shares.map((share) => Number(share === 1)))).toFixed(1)}% of the orders.`,
)
