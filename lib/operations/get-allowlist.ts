import * as z from 'zod'
import { DEFAULT_ORIGINS, originsFromEnvironment } from '@/lib/net/allowlist'
import { defineOperation } from './operation'

/** Every allowed origin with where it comes from, and the latest refusals. */
export const getAllowlist = defineOperation({
  permission: 'administer',
  input: z.object({}),

  async handler({ database: { read } }) {
    const added = await read.allowedOrigin.findMany({ orderBy: { origin: 'asc' } })
    const origins = [
      ...added.map(({ origin, createdBy }) => ({ origin, source: createdBy, removable: true })),
      ...[...new Set(originsFromEnvironment())].map((origin) => ({
        origin,
        source: 'TRIALGATE_ALLOW',
        removable: false,
      })),
      ...[...DEFAULT_ORIGINS].map((origin) => ({ origin, source: 'built in', removable: false })),
    ]

    const listed = new Set(origins.map(({ origin }) => origin))
    const refusals = (await read.refusal.findMany({ orderBy: { lastAt: 'desc' } })).map((row) => ({
      ...row,
      lastAt: row.lastAt.toISOString(),
      listed: listed.has(row.origin),
    }))
    return { origins, refusals }
  },
})
