import fc from 'fast-check'
import { lcs } from 'js-rouge'
import { expect, test } from 'vitest'
import { cosine, jaccard, rougeL, tfIdfVectors, tokensOf } from './similarity'

test("ROUGE-L agrees with js-rouge's subsequence", () => {
  const words = fc.array(fc.constantFrom('a', 'b', 'c', 'd'), {
    minLength: 1,
    maxLength: 90,
    size: 'max',
  })

  fc.assert(
    fc.property(words, words, (left, right) => {
      expect(rougeL(left, right)).toBe((2 * lcs(left, right).length) / (left.length + right.length))
    }),
    { seed: 1 },
  )
})

test('TF-IDF weighs a shared word less than a rare one', () => {
  const [left = [], right = []] = tfIdfVectors([
    ['a', 'b'],
    ['a', 'c'],
  ])
  expect(cosine(left, right)).toBeCloseTo(1 / (1 + (1 + Math.log(1.5)) ** 2), 12)
})

test('words are compared whatever their case, punctuation or script', () => {
  expect(jaccard(tokensOf('Naïve, BAYES!'), tokensOf('naïve parser'))).toBe(1 / 3)
  expect(tokensOf('BERT模型')).toEqual(['bert', '模', '型'])
})
