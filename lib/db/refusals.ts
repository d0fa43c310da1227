import { TrialgateError } from '@/lib/common/errors'
import { clip } from '@/lib/common/format'
import { logError } from '@/lib/common/log'
import { createScrubber } from '@/lib/common/secrets'
import { refuseUrl } from '@/lib/net/allowlist'
import { HttpClient, type Resolver } from '@/lib/net/http-client'
import { loadAllowlist } from './allowed-origins'
import type { Database } from './database'

/** On whose behalf a request is made. */
export type Requester = { actor: string; runId?: string }

export const REFUSALS_KEPT = 100

const LONGEST_ORIGIN = 300

/** Keeps the origin alone, since a path or a query may hold a secret. It never throws. */
async function recordRefusal(database: Database, url: URL, requester: Requester): Promise<void> {
  const origin = clip(createScrubber()(`${url.protocol}//${url.host}`), LONGEST_ORIGIN)
  const latest = { actor: requester.actor, runId: requester.runId ?? null, lastAt: new Date() }

  await database
    .write('refusals', async ({ refusal }) => {
      await refusal.upsert({
        where: { origin },
        create: { origin, count: 1, ...latest },
        update: { count: { increment: 1 }, ...latest },
      })
      const old = await refusal.findMany({ orderBy: { lastAt: 'desc' }, skip: REFUSALS_KEPT })
      await refusal.deleteMany({ where: { origin: { in: old.map((row) => row.origin) } } })
    })
    .catch(logError)
}

/** Throws for a URL that the allowlist refuses, and shows admins that it did. Connects to nothing. */
export async function demandAllowed(
  database: Database,
  urls: readonly string[],
  requester: Requester,
): Promise<void> {
  if (urls.length === 0) return
  const allowlist = await loadAllowlist(database.read)

  for (const url of urls.map((text) => new URL(text))) {
    const refusal = refuseUrl(url, allowlist)
    if (refusal === null) continue

    await recordRefusal(database, url, requester)
    throw new TrialgateError('not_allowlisted', refusal)
  }
}

/** A client under the allowlist as it is now, which shows admins what it refuses. Close it after use. */
export async function openHttpClient(
  database: Database,
  requester: Requester,
  resolve?: Resolver,
): Promise<HttpClient> {
  // A run's calls in flight all meet the same refusal, which is one piece of news.
  const recorded = new Set<string>()

  return new HttpClient(await loadAllowlist(database.read), {
    resolve,
    async onRefusal(url) {
      if (recorded.has(url.origin)) return
      recorded.add(url.origin)
      await recordRefusal(database, url, requester)
    },
  })
}
