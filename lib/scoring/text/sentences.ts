const SENTENCE_END =
  /(?<=[.!?]["')*_]{0,3})(?<!\b(?:e\.g|i\.e|vs|approx|[ap]\.m|Mrs?|Ms|Dr|St|Jan|Feb|Mar|Apr|Aug|Sept?|Oct|Nov|Dec)\.) |\n|(?<=[。！？])/
const LIST_MARKER = /^[ \t]{0,8}(?:[-*•]|\d{1,2}[.)]) /gm

export const CITATION = /\[doc: ?([^\]\n[]{1,300})\]/gi

/** The sentences and list items of a text as it was written. */
export function sentencesOf(text: string): string[] {
  return text
    .replace(LIST_MARKER, '')
    .split(SENTENCE_END)
    .map((sentence) => sentence.trim())
    .filter((sentence) => sentence !== '')
}

/** The parts of a normalised sentence that can each make a claim of their own. */
export function clausesOf(sentence: string): string[] {
  return sentence.split(/[,;:] | - |\b(?:but|however|although|though|so|because)\b/)
}
