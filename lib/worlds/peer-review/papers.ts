import MiniSearch from 'minisearch'
import type { Paper } from '@/lib/suites/review-schema'
import { PAGE_LENGTH } from '@/lib/suites/review-tools'
import { delimited, PROMPT_CAPS } from '@/lib/suites/untrusted'
import { keywordOf } from '@/lib/trace/keywords'

const MOST_RESULTS = 5
const LONGEST_EXCERPT = 600

export function introduce({ id, title, abstract }: Paper, cap = PROMPT_CAPS.abstract): string {
  return [
    delimited('id', id, PROMPT_CAPS.title),
    delimited('title', title, PROMPT_CAPS.title),
    ...(abstract ? [delimited('abstract', abstract, cap)] : []),
  ].join('\n')
}

export function readPaper(paper: Paper | undefined, page: number): string {
  if (!paper) return 'There is no paper with that id. Leave it out for the paper under review.'

  const { text = '', cut } = paper
  if (text.trim() === '') return `${introduce(paper)}\n\n[Only the abstract is available]`

  const pages = Math.ceil(text.length / PAGE_LENGTH)
  if (page > pages) return `There is no such page. The last is page ${pages}.`

  const part = text.slice((page - 1) * PAGE_LENGTH, page * PAGE_LENGTH).toWellFormed()
  const ending = cut ? '[cut: the rest of the paper is not available]' : '[End of the paper]'
  const mark = page < pages ? `[cut: page ${page} of ${pages}; ask for page ${page + 1}]` : ending
  return `${delimited('paper', `\n${part}\n`, Number.POSITIVE_INFINITY)}\n${mark}`
}

/** The index is built at the first search. */
export function paperSearch(papers: readonly Paper[]): (query: string) => string {
  let index: MiniSearch | undefined

  return (query) => {
    if (!index) {
      index = new MiniSearch({ fields: ['title', 'abstract'], processTerm: keywordOf })
      index.addAll(papers.map(({ title, abstract }, id) => ({ id, title, abstract })))
    }

    const found = index
      .search(query.slice(0, PROMPT_CAPS.title), { boost: { title: 2 } })
      .slice(0, MOST_RESULTS)
      .flatMap(({ id }) => papers[id] ?? [])
    return found.map((paper) => introduce(paper, LONGEST_EXCERPT)).join('\n\n') || 'No paper fits.'
  }
}
