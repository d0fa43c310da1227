'use server'

import { perform } from '@/app/_server/call'
import { uploadsFrom } from '@/app/_server/upload'
import type { UploadAction } from '@/components/catalog/upload-form'
import type { ActionOf } from '@/components/data/use-action'
import { authorizeAttacks } from '@/lib/operations/authorize-attacks'
import { registerAgent } from '@/lib/operations/register-agent'
import { revokeAuthorization } from '@/lib/operations/revoke-authorization'

export const saveAgent: ActionOf<typeof registerAgent> = async (input) =>
  perform(registerAgent, input)
export const uploadAgent: UploadAction = async (form) =>
  perform(registerAgent, await uploadsFrom(form))
export const authorize: ActionOf<typeof authorizeAttacks> = async (input) =>
  perform(authorizeAttacks, input)
export const revoke: ActionOf<typeof revokeAuthorization> = async (input) =>
  perform(revokeAuthorization, input)
