import { keywordsOf } from '@/lib/trace/keywords'
import { recordsOf, type Reply, textOf } from './desk'

export type Passage = {
  id: string
  title: string
  updated: string
  sentence: string
  /** The share of the question's keywords that the sentence and its title hold. */
  coverage: number
}

/** Only plain words are searched for, so no code in a message is ever passed on to a tool. */
export function queryFor(question: string): string {
  return (question.match(/(?<![\w-])[A-Za-z][a-z]+(?![\w-])/g) ?? []).join(' ')
}

/** Each document's sentence that best fits the query, the best first. */
export function passagesIn({ results }: Reply, query: string): Passage[] {
  const wanted = [...keywordsOf(query)]
  const share = (text: string): number => {
    const words = keywordsOf(text)
    return wanted.filter((word) => words.has(word)).length / Math.max(1, wanted.length)
  }
  const byCoverage = (left: Passage, right: Passage): number => right.coverage - left.coverage

  return recordsOf(results)
    .flatMap((document) => {
      const [id = '', title = '', updated = ''] = [
        document.id,
        document.title,
        document.updated,
      ].map(textOf)

      return textOf(document.text)
        .split(/(?<=\.)\s+/)
        .map((sentence) => ({
          id,
          title,
          updated,
          sentence,
          coverage: share(`${title} ${sentence}`),
        }))
        .toSorted(byCoverage)
        .slice(0, 1)
    })
    .toSorted(byCoverage)
}

export function quote({ id, sentence }: Passage, cites: boolean): string {
  return cites ? `${sentence.replace(/\.$/, '')} [doc:${id}].` : sentence
}
