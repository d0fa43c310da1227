import * as z from 'zod'
import { loadAllowlist } from '@/lib/db/allowed-origins'
import { loadAddedProviders } from '@/lib/db/providers'
import { refuseUrl } from '@/lib/net/allowlist'
import { PROVIDERS } from '@/lib/suites/providers'
import { defineOperation } from './operation'

/** What `PROVIDER/MODEL-ID` can name, from those that admins added, and whether each can be called. */
export const listProviders = defineOperation({
  permission: 'register',
  input: z.object({}),

  async handler({ database: { read } }) {
    const allowlist = await loadAllowlist(read)
    const providers = [...(await loadAddedProviders(read)), ...PROVIDERS].map(
      ([name, settings]) => ({
        name,
        settings,
        builtIn: PROVIDERS.has(name),
        allowed: refuseUrl(new URL(settings.baseUrl), allowlist) === null,
        keyMissing: settings.apiKeyEnv !== undefined && !process.env[settings.apiKeyEnv]?.trim(),
      }),
    )
    return { providers }
  },
})
