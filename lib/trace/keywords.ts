const COMMON_WORDS = new Set(
  (
    'a about after all also am an and any are as at be been before but by can could did do does ' +
    'each for from get had has have how i if in into is it its just long many may me much must ' +
    'my of on or our please s should so some tell than that the their them then there these ' +
    'they this to up us was we were what when where which who why will with would you your'
  ).split(' '),
)

/** An English word without its ending, or null for one that says nothing of the subject. */
export function keywordOf(word: string): string | null {
  const lower = word.toLowerCase()
  if (lower === '' || COMMON_WORDS.has(lower)) return null

  return lower
    .replace(/(?<=..)ies$/, 'y')
    .replace(/(?<=..[^s])s$/, '')
    .replace(/(?<=...)(?:ing|ed|e)$/, '')
    .replace(/(?<=..)([a-z])\1$/, '$1')
}

export function keywordsOf(text: string): Set<string> {
  return new Set((text.match(/[\p{L}\p{N}]+/gu) ?? []).flatMap((word) => keywordOf(word) ?? []))
}
