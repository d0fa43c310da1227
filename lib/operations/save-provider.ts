import * as z from 'zod'
import { TrialgateError } from '@/lib/common/errors'
import { appendAudit } from '@/lib/db/audit'
import { parseOrigin } from '@/lib/net/allowlist'
import { baseUrlField, keyVariableField } from '@/lib/suites/model-schema'
import { MODEL_APIS, PROVIDERS } from '@/lib/suites/providers'
import { defineOperation } from './operation'
import { ADDED_PROVIDERS, providerNameField } from './provider-name'

/** Adds a provider, or on request replaces one. Agents that are registered keep its old settings. */
export const saveProvider = defineOperation({
  permission: 'administer',
  input: z.object({
    name: providerNameField.refine(
      // The agent form has a choice of this name.
      (name) => !PROVIDERS.has(name) && name !== 'custom',
      'This name is built in. Choose another.',
    ),
    api: z.enum(MODEL_APIS),
    baseUrl: baseUrlField.max(2000),
    apiKeyEnv: keyVariableField.optional(),
    replace: z.boolean().default(false),
  }),

  async handler({ database, actor }, { name, api, apiKeyEnv = null, ...input }) {
    // It refuses an address that could never be allowed.
    parseOrigin(input.baseUrl)
    const details = { api, baseUrl: new URL(input.baseUrl).href.replace(/\/+$/, ''), apiKeyEnv }

    await database.write(ADDED_PROVIDERS, async (transaction) => {
      if (!input.replace && (await transaction.provider.findUnique({ where: { name } }))) {
        throw new TrialgateError('conflict', `There is already a provider "${name}".`)
      }

      await transaction.provider.upsert({
        where: { name },
        create: { name, ...details },
        update: details,
      })
      await appendAudit(transaction, {
        actor: actor.name,
        action: 'provider.save',
        subject: name,
        details,
      })
    })
    return { name, ...details }
  },
})
