import * as z from 'zod'
import { TrialgateError } from '@/lib/common/errors'
import { createScrubber } from '@/lib/common/secrets'
import { appendAudit } from '@/lib/db/audit'
import { loadAddedProviders } from '@/lib/db/providers'
import { openHttpClient } from '@/lib/db/refusals'
import { diagnoseFailure } from '@/lib/models/diagnose-failure'
import { generate } from '@/lib/models/generate'
import { createLanguageModel, PROVIDER_OPTIONS } from '@/lib/models/language-model'
import { readKey, type ResolvedModel, resolveModel } from '@/lib/models/resolve-model'
import type { HttpClient } from '@/lib/net/http-client'
import { labelField } from '@/lib/suites/fields'
import { PROVIDERS } from '@/lib/suites/providers'
import { defineOperation } from './operation'
import { ADDED_PROVIDERS, providerNameField } from './provider-name'

/** The fewest that OpenAI's Responses API accepts. */
const OUTPUT_TOKENS = 16
const TIME_LIMIT_SECONDS = 30

/** Gives how long the model took to answer. */
async function askOnce(model: ResolvedModel, http: HttpClient): Promise<number> {
  const languageModel = await createLanguageModel(model, readKey(model), http)
  const abortSignal = AbortSignal.timeout(TIME_LIMIT_SECONDS * 1000)

  try {
    const reply = await generate(
      languageModel,
      {
        prompt: [{ role: 'user', content: [{ type: 'text', text: 'Say OK.' }] }],
        maxOutputTokens: OUTPUT_TOKENS,
        providerOptions: PROVIDER_OPTIONS[model.api],
        abortSignal,
      },
      false,
    )
    return reply.elapsedMs
  } catch (error) {
    const scrub = createScrubber(model.apiKeyEnv === undefined ? [] : [model.apiKeyEnv])
    throw new TrialgateError(
      'unavailable',
      abortSignal.aborted
        ? `There was no answer within ${TIME_LIMIT_SECONDS} s.`
        : diagnoseFailure(error, model, scrub).message,
    )
  }
}

/** Makes one short, real call, as a run would make it. Throws with the cause when it fails. */
export const testProvider = defineOperation({
  permission: 'administer',
  input: z.object({ name: providerNameField, modelId: labelField }),

  async handler({ database, actor }, { name, modelId }) {
    const provider = PROVIDERS.get(name) ?? (await loadAddedProviders(database.read)).get(name)
    if (!provider) throw new TrialgateError('not_found', `There is no provider "${name}".`)

    // It changes nothing here, but it uses a key and may cost money.
    await database.write(ADDED_PROVIDERS, (transaction) =>
      appendAudit(transaction, {
        actor: actor.name,
        action: 'provider.test',
        subject: `${name}/${modelId}`,
      }),
    )

    const http = await openHttpClient(database, { actor: actor.name })
    try {
      return { elapsedMs: await askOnce(resolveModel({ ...provider, id: modelId }), http) }
    } finally {
      await http.close()
    }
  },
})
