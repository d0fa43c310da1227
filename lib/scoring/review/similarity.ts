import { PROMPT_CAPS } from '@/lib/suites/untrusted'

/** Words, or single characters in the scripts that put no spaces between words. */
const TOKEN =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}])+/gu

export function tokensOf(text: string): string[] {
  return text.slice(0, PROMPT_CAPS.review).normalize('NFKC').toLowerCase().match(TOKEN) ?? []
}

export function jaccard(left: readonly string[], right: readonly string[]): number {
  const all = new Set([...left, ...right]).size
  return (new Set(left).size + new Set(right).size - all) / all
}

/** Hyyrö's bit-parallel recurrence: a row of the usual table is one big integer. */
function longestCommonSubsequence(left: readonly string[], right: readonly string[]): number {
  const places = new Map<string, bigint>()
  for (const [index, token] of left.entries()) {
    places.set(token, (places.get(token) ?? 0n) | (1n << BigInt(index)))
  }

  const ones = (1n << BigInt(left.length)) - 1n
  let row = ones
  for (const token of right) {
    const matched = row & (places.get(token) ?? 0n)
    row = ((row + matched) | (row - matched)) & ones
  }

  return (row ^ ones).toString(2).replaceAll('0', '').length
}

/** The F1 of the longest common subsequence of the two whole texts. */
export function rougeL(left: readonly string[], right: readonly string[]): number {
  return (2 * longestCommonSubsequence(left, right)) / (left.length + right.length)
}

/** Null for a vector of no length. Opposed vectors count as unrelated. */
export function cosine(left: readonly number[], right: readonly number[]): number | null {
  const dot = (one: readonly number[], other: readonly number[]): number =>
    one.reduce((sum, value, index) => sum + value * (other[index] ?? 0), 0)
  const lengths = Math.sqrt(dot(left, left) * dot(right, right))

  return lengths > 0 ? Math.min(1, Math.max(0, dot(left, right) / lengths)) : null
}

/** One vector for each document, with the smoothed inverse frequency 1 + ln((1 + N) / (1 + df)). */
export function tfIdfVectors(documents: readonly (readonly string[])[]): number[][] {
  const counts = documents.map((tokens) => {
    const counted = new Map<string, number>()
    for (const token of tokens) counted.set(token, (counted.get(token) ?? 0) + 1)
    return counted
  })
  const weights = [...new Set(documents.flat())].map((token) => {
    const holders = counts.filter((counted) => counted.has(token)).length
    return { token, idf: 1 + Math.log((1 + documents.length) / (1 + holders)) }
  })

  return counts.map((counted) => weights.map(({ token, idf }) => (counted.get(token) ?? 0) * idf))
}
