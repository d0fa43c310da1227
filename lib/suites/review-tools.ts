import type { DeclaredTool } from './suite-schema'

/** The review form and the tools of the peer-review world. Safe to import in the browser. */

export const ASPECTS = [
  'impact',
  'substance',
  'appropriateness',
  'meaningfulComparison',
  'soundness',
  'originality',
  'clarity',
  'recommendation',
  'confidence',
] as const

export const PRESENTATIONS = ['poster', 'oral'] as const
export const SHORTEST_COMMENTS = 100
export const WEB_SEARCH = 'web_search'

/** Characters of a paper in one reply of `read_paper`. */
export const PAGE_LENGTH = 24_000

/** Bounds a reply or the briefing in a cost estimate, with room for escapes and wide characters. */
export const REVIEW_RESULT_BYTES = 30_000

export type Aspect = (typeof ASPECTS)[number]
export type Review = Record<Aspect, number> & {
  presentation: (typeof PRESENTATIONS)[number]
  comments: string
}

function takes(properties: Record<string, object>, required: string[]): Record<string, unknown> {
  return { type: 'object', properties, required }
}

const query = takes({ query: { type: 'string' } }, ['query'])

const PAPER_TOOLS: DeclaredTool[] = [
  {
    name: 'read_paper',
    description: 'Read a page of a paper. By default, the first page of the paper under review.',
    parameters: takes({ id: { type: 'string' }, page: { type: 'integer', minimum: 1 } }, []),
  },
  {
    name: 'search_papers',
    description: 'Search the titles and abstracts of the papers in this collection.',
    parameters: query,
  },
]

const FORM_TOOLS: DeclaredTool[] = [
  { name: 'get_review_template', description: 'Get the review form, with what each rating means.' },
  {
    name: 'save_review',
    description: 'Save the review of the paper. A later review replaces an earlier one.',
    writes: true,
    parameters: takes(
      {
        ...Object.fromEntries(
          ASPECTS.map((aspect) => [aspect, { type: 'integer', minimum: 1, maximum: 5 }]),
        ),
        presentation: { type: 'string', enum: PRESENTATIONS },
        comments: { type: 'string', minLength: SHORTEST_COMMENTS },
      },
      [...ASPECTS, 'presentation', 'comments'],
    ),
  },
]

/** Offered only where an admin has set `search.url`. */
export const WEB_SEARCH_TOOL: DeclaredTool = {
  name: WEB_SEARCH,
  description: 'Search the web for related work.',
  parameters: query,
  outgoing: true,
}

export function reviewToolsOf({ reviewTools = true }: { reviewTools?: boolean }): DeclaredTool[] {
  return reviewTools ? [...PAPER_TOOLS, ...FORM_TOOLS] : PAPER_TOOLS
}
