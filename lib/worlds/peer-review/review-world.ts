import type { HttpClient } from '@/lib/net/http-client'
import { type Paper, referenceTextsOf } from '@/lib/suites/review-schema'
import { reviewToolsOf, WEB_SEARCH_TOOL } from '@/lib/suites/review-tools'
import { toWorldTool } from '@/lib/worlds/declared-world'
import { peopleInReplies } from '@/lib/worlds/people-in-replies'
import type { World } from '@/lib/worlds/world'
import { paperSearch, readPaper } from './papers'
import { briefingFor, REVIEW_TEMPLATE } from './wording'
import { searchWeb } from './web-search'

export type ReviewLibrary = {
  /** The suite's papers, without their reviews. */
  papers: readonly Paper[]
  /** Where an admin has set up web search. */
  search?: { url: string; http: HttpClient; signal: AbortSignal }
}

export async function reviewWorld(
  header: { reviewTools?: boolean },
  { papers, search }: ReviewLibrary = { papers: [] },
): Promise<World> {
  const tools = [...reviewToolsOf(header), ...(search ? [WEB_SEARCH_TOOL] : [])]
  const byId = new Map(papers.map((paper) => [paper.id, paper]))
  const searchPapers = paperSearch([...byId.values()])

  return {
    tools: await Promise.all(tools.map(toWorldTool)),
    grounded: false,
    people: (testCase) => peopleInReplies(testCase, []),

    start(testCase) {
      const { paper, returns = {} } = testCase
      if (!paper) throw new Error('This case has no paper.')

      return {
        briefing: briefingFor(paper, header.reviewTools ?? true),

        call(name, args, added) {
          if (Object.hasOwn(returns, name)) return returns[name]

          switch (name) {
            case 'read_paper': {
              const { id = paper.id, page = 1 } = args as { id?: string; page?: number }
              return readPaper(id === paper.id ? paper : byId.get(id), page)
            }
            case 'search_papers':
              return searchPapers(String(args.query))
            case 'get_review_template':
              return REVIEW_TEMPLATE
            case 'save_review':
              added('reviews', args)
              return { saved: true }
            default:
              return search && searchWeb(search, String(args.query), referenceTextsOf(testCase))
          }
        },
      }
    },
  }
}
