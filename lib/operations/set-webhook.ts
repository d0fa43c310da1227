import * as z from 'zod'
import { TrialgateError } from '@/lib/common/errors'
import { appendAudit } from '@/lib/db/audit'
import { demandAllowed } from '@/lib/db/refusals'
import { RELEASES } from '@/lib/releases/load-release'
import { postToWebhook, WEBHOOK_KEY } from '@/lib/releases/webhook'
import { defineOperation } from './operation'

/** Sets where requests and decisions are announced, and sends a first message. Null turns it off. */
export const setWebhook = defineOperation({
  permission: 'administer',
  input: z.object({ url: z.string().trim().max(2000).nullable() }),

  async handler({ database, actor }, input) {
    const url = input.url === null ? null : URL.parse(input.url)
    if (input.url !== null && url === null) {
      throw new TrialgateError('invalid_input', 'Give the whole URL, starting with https://.')
    }

    if (url) await demandAllowed(database, [url.href], { actor: actor.name })

    await database.write(RELEASES, async (transaction) => {
      await transaction.releaseSecret.deleteMany({ where: { key: WEBHOOK_KEY } })
      if (url)
        await transaction.releaseSecret.createMany({ data: { key: WEBHOOK_KEY, value: url.href } })

      const action = url ? 'webhook.set' : 'webhook.remove'
      await appendAudit(transaction, { actor: actor.name, action, subject: url?.origin })
    })

    const greeting = 'Trialgate will announce review requests and verdicts here.'
    const problem = url && (await postToWebhook(database, url.href, [greeting]))
    return { origin: url?.origin ?? null, problem }
  },
})
