import { type Allowlist, originsFromEnvironment } from '@/lib/net/allowlist'
import type { Client } from './database'

/** The origins that admins added, with those in `TRIALGATE_ALLOW`. */
export async function loadAllowlist(client: Client): Promise<Allowlist> {
  const rows = await client.allowedOrigin.findMany()
  return new Set([...rows.map((row) => row.origin), ...originsFromEnvironment()])
}
