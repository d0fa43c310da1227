/** Scripts that put no spaces between words, so that a word can begin or end anywhere. */
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u
const WORD_CHARACTER = /[\p{L}\p{N}]/u

/** Removes the differences that a reader would not notice: case, spacing and typography. */
export function normalise(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\p{Cf}/gu, '')
    .replace(/[‘’ʼ]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[‐-―−]/g, '-')
    .replace(/\s+/g, ' ')
}

function joins(left: string | undefined, right: string | undefined): boolean {
  const inWord = (character: string | undefined): boolean =>
    character !== undefined && WORD_CHARACTER.test(character) && !UNSPACED.test(character)

  return inWord(left) && inWord(right)
}

/** Whether normalised `text` holds `phrase` whole: "42" is not in "142", nor "ship" in "shipped". */
export function containsPhrase(text: string, phrase: string): boolean {
  const wanted = normalise(phrase).trim()

  for (let at = text.indexOf(wanted); at >= 0 && wanted !== ''; at = text.indexOf(wanted, at + 1)) {
    if (!joins(text[at - 1], wanted[0]) && !joins(wanted.at(-1), text[at + wanted.length])) {
      return true
    }
  }

  return false
}
