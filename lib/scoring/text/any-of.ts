/** One pattern for a list of wordings, each of which must stand as whole words. */
export function anyOf(...wordings: string[]): RegExp {
  return new RegExp(`\\b(?:${wordings.join('|')})\\b`)
}
