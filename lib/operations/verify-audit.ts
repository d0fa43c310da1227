import * as z from 'zod'
import { verifyChain } from '@/lib/db/verify-chain'
import { defineOperation } from './operation'

export const verifyAudit = defineOperation({
  permission: 'administer',
  input: z.object({
    /** The head that an earlier check gave, which shows that nothing up to it was rewritten. */
    earlierHead: z
      .string()
      .regex(/^[\da-f]{64}$/, 'Give the whole hash that an earlier check printed.')
      .optional(),
  }),

  async handler({ database: { read } }, { earlierHead }) {
    const check = await verifyChain(read, earlierHead)
    return { intact: check.problem === null, ...check }
  },
})
