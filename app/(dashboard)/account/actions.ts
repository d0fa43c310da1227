'use server'

import { perform } from '@/app/_server/call'
import { startSession } from '@/app/_server/session'
import type { ActionOf } from '@/components/data/use-action'
import { updateAccount } from '@/lib/operations/update-account'

export const saveAccount: ActionOf<typeof updateAccount> = async (input) => {
  const result = await perform(updateAccount, input)
  if ('data' in result) await startSession(result.data)
  return result
}
