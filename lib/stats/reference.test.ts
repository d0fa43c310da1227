import { expect, test } from 'vitest'
import { holm } from './holm'
import { wilson } from './intervals'
import { meanInterval, pairedMean, shareInterval, sharePValue } from './paired-difference'
import { passAtK, passHatK } from './pass-hat-k'
import { describePower, estimatePower } from './power'
import reference from './reference-values.json'

// The reference values come from SciPy and statsmodels: proportion_confint, OLS on a constant with
// clustered errors, NormalIndPower and multipletests.

const close = (values: readonly number[]) => values.map((value) => expect.closeTo(value, 9))

test.each(reference.wilson)(
  'the Wilson interval for $successes of $total',
  ({ successes, total, low, high }) => {
    const interval = wilson(successes, total)
    expect([interval?.low, interval?.high]).toEqual(close([low, high]))
  },
)

test.each(reference.paired)('a paired difference over $clusters clusters', (expected) => {
  const paired = pairedMean(
    expected.thirds
      .split(' ')
      .map((thirds, index) => ({ value: Number(thirds) / 3, cluster: index % expected.clusters })),
  )
  const { low, high } = meanInterval(paired) ?? {}

  expect([paired.mean, paired.standardError, low, high]).toEqual(
    close([expected.mean, expected.standardError, expected.low, expected.high]),
  )
  expect(estimatePower(paired, 0.05)?.detectableDrop).toBeCloseTo(expected.detectableDrop, 3)

  // The guard for sparse differences can only widen the interval and raise the p-value.
  expect(shareInterval(paired).low).toBeLessThanOrEqual(expected.low + 1e-9)
  expect(shareInterval(paired).high).toBeGreaterThanOrEqual(expected.high - 1e-9)
  expect(sharePValue(paired)).toBeGreaterThanOrEqual(expected.pValue - 1e-9)
})

test("Holm's correction", () => {
  expect(holm(reference.holm.pValues)).toEqual(close(reference.holm.adjusted))
})

test('pass^k and pass@k', () => {
  const { passes, repeats, ...expected } = reference.passK
  const casesByPasses = Array.from(
    { length: repeats + 1 },
    (_, count) => passes.filter((value) => value === count).length,
  )

  expect(passHatK(casesByPasses, repeats)).toEqual(close(expected.passHatK))
  expect(passAtK(casesByPasses, repeats)).toEqual(close(expected.passAtK))
})

test('power is put in words', () => {
  const paired = { cases: 60, clusters: 60, mean: 0, standardError: 0.0393 }

  expect(describePower(60, 0.05, estimatePower({ ...paired, standardError: 0.0414 }, 0.05))).toBe(
    'These 60 cases can detect a drop of about 12 points; 5 points needs about 320.',
  )
  expect(
    describePower(600, 0.05, estimatePower({ ...paired, cases: 600, standardError: 0 }, 0.05)),
  ).toBe('These 600 cases can detect a drop of about 1.3 points.')
})
