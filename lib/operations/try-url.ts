import * as z from 'zod'
import { loadAllowlist } from '@/lib/db/allowed-origins'
import { refuseUrl } from '@/lib/net/allowlist'
import { defineOperation } from './operation'

/** What the allowlist says to a URL. Nothing is looked up, connected to or recorded. */
export const tryUrl = defineOperation({
  permission: 'administer',
  input: z.object({
    url: z
      .string()
      .trim()
      .max(2000)
      .refine(
        (text) => URL.canParse(text),
        'Write a whole URL, such as https://api.example.com/v1.',
      ),
  }),

  async handler({ database: { read } }, input) {
    const url = new URL(input.url)
    return { origin: url.origin, refusal: refuseUrl(url, await loadAllowlist(read)) }
  },
})
