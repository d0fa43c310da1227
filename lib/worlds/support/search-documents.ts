import MiniSearch from 'minisearch'
import { clip } from '@/lib/common/format'
import { keywordOf } from '@/lib/trace/keywords'
import type { HelpDocument } from '@/lib/suites/records'

const MOST_RESULTS = 4
const LONGEST_EXCERPT = 600
const LONGEST_QUERY = 500

const indexes = new WeakMap<readonly HelpDocument[], MiniSearch>()

function indexOf(documents: readonly HelpDocument[]): MiniSearch {
  let index = indexes.get(documents)
  if (index) return index

  index = new MiniSearch({
    fields: ['title', 'text'],
    storeFields: ['title', 'updated', 'text'],
    processTerm: keywordOf,
    searchOptions: { boost: { title: 2 } },
  })
  index.addAll(documents)
  indexes.set(documents, index)
  return index
}

/** The best matches by BM25. Only `get_doc` gives the end of a long document. */
export function searchDocuments(documents: readonly HelpDocument[], query: string): HelpDocument[] {
  return indexOf(documents)
    .search(query.slice(0, LONGEST_QUERY))
    .slice(0, MOST_RESULTS)
    .map(({ id, title, updated, text }) => ({
      id,
      title,
      updated,
      text: clip(text, LONGEST_EXCERPT),
    }))
}
