import * as z from 'zod'
import { messageOf } from '@/lib/common/errors'
import { delimited, PROMPT_CAPS } from '@/lib/suites/untrusted'
import type { ReviewLibrary } from './review-world'

const TIMEOUT_MS = 20_000
const MOST_RESULTS = 8
const LONGEST_RESULT = 1500
const QUOTED_WORDS = 8

/** Where the reference reviews of real papers are published. */
const REVIEW_SITES = /openreview|peerread/i

const replySchema = z.object({
  results: z.array(
    z.object({ url: z.string(), title: z.string().nullish(), content: z.string().nullish() }),
  ),
})

function runsOf(text: string): string[] {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []
  return words.slice(QUOTED_WORDS - 1).map((_, at) => words.slice(at, at + QUOTED_WORDS).join(' '))
}

/**
 * Asks SearXNG, and drops every result that could give away a reference review. An outage is no
 * fault of the agent's, so it is thrown and the trial is `errored`.
 */
export async function searchWeb(
  { url, http, signal }: NonNullable<ReviewLibrary['search']>,
  query: string,
  references: readonly string[],
): Promise<string> {
  const parameters = new URLSearchParams({ q: query.slice(0, PROMPT_CAPS.title), format: 'json' })
  let results: z.infer<typeof replySchema>['results']

  try {
    const { status, body } = await http.send({
      url: `${url.replace(/(?:\/search)?\/*$/, '')}/search?${parameters}`,
      method: 'GET',
      headers: { accept: 'application/json' },
      signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
    })
    if (status !== 200) throw new Error(`it answered ${status}; its JSON format must be enabled`)
    results = replySchema.parse(JSON.parse(body.toString())).results
  } catch (error) {
    signal.throwIfAborted()
    throw new Error(`Web search failed (${messageOf(error)}).`, { cause: error })
  }

  const secret = new Set(references.flatMap(runsOf))
  const shown = results
    .map((result) => [result.title, result.url, result.content].filter(Boolean).join('\n'))
    .filter((text) => !REVIEW_SITES.test(text) && !runsOf(text).some((run) => secret.has(run)))
    .slice(0, MOST_RESULTS)
  return shown.map((text) => delimited('result', text, LONGEST_RESULT)).join('\n') || 'No results.'
}
