import type { ModelApi, Providers } from '@/lib/suites/providers'
import type { Client } from './database'

/** The providers that admins set up, by name. */
export async function loadAddedProviders(client: Client): Promise<Providers> {
  const rows = await client.provider.findMany({ orderBy: { name: 'asc' } })

  return new Map(
    rows.map(({ name, api, baseUrl, apiKeyEnv }) => [
      name,
      { api: api as ModelApi, baseUrl, ...(apiKeyEnv !== null && { apiKeyEnv }) },
    ]),
  )
}
