'use server'

import { perform, performAndRefresh } from '@/app/_server/call'
import { startSession } from '@/app/_server/session'
import type { ActionOf } from '@/components/data/use-action'
import { createToken } from '@/lib/operations/create-token'
import { revokeToken } from '@/lib/operations/revoke-token'
import { updateAccount } from '@/lib/operations/update-account'

export const saveAccount: ActionOf<typeof updateAccount> = async (input) => {
  const result = await perform(updateAccount, input)
  if ('data' in result) await startSession(result.data)
  return result
}

export const issue: ActionOf<typeof createToken> = async (input) =>
  performAndRefresh(createToken, input)
export const revoke: ActionOf<typeof revokeToken> = async (input) =>
  performAndRefresh(revokeToken, input)
