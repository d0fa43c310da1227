import { messageOf } from '@/lib/common/errors'
import { clip, formatReference } from '@/lib/common/format'
import { log } from '@/lib/common/log'
import { terminalSafe } from '@/lib/common/terminal'
import type { Client, Database } from '@/lib/db/database'
import { openHttpClient } from '@/lib/db/refusals'
import { readDashboardUrl } from '@/lib/db/settings'
import type { Release } from './release-view'

export const WEBHOOK_KEY = 'webhookUrl'

const TIME_LIMIT_MS = 2000
const LONGEST_TEXT = 1500

export async function readWebhookUrl(client: Client): Promise<string | null> {
  return (await client.releaseSecret.findUnique({ where: { key: WEBHOOK_KEY } }))?.value ?? null
}

/** Slack reads mentions and links between angle brackets, and has an escape for these three only. */
function inert(text: string): string {
  return terminalSafe(clip(text, LONGEST_TEXT).toWellFormed())
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
}

/** Posts one message. Gives the reason when that fails, without the URL's path, which is its secret. */
export async function postToWebhook(
  database: Database,
  url: string,
  lines: readonly string[],
): Promise<string | null> {
  const http = await openHttpClient(database, { actor: 'the webhook' })
  const text = lines.map(inert).join('\n')

  try {
    const { status } = await http.send({
      url,
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ text, mrkdwn: false, unfurl_links: false, unfurl_media: false }),
      signal: AbortSignal.timeout(TIME_LIMIT_MS),
    })
    return status < 300 ? null : `It answered ${status}.`
  } catch (error) {
    return messageOf(error)
  } finally {
    await http.close()
  }
}

/** Tells the webhook what has been committed. A failure is logged, and never reaches the caller. */
export async function announce(database: Database, release: Release, news: string): Promise<void> {
  const problem = await send().catch(messageOf)
  if (problem !== null) log(`The webhook was not told about ${release.id}: ${problem}`)

  async function send(): Promise<string | null> {
    const url = release.demo ? null : await readWebhookUrl(database.read)
    if (url === null) return null

    const { id, agent, suite, attempt, headline } = release
    return postToWebhook(database, url, [
      `${formatReference(agent)} on ${formatReference(suite)}, attempt ${attempt}: ${news}`,
      headline,
      new URL(`/releases/${id}`, await readDashboardUrl(database.read)).href,
    ])
  }
}
