'use server'

import { perform, performAndRefresh } from '@/app/_server/call'
import type { ActionOf } from '@/components/data/use-action'
import { addUser } from '@/lib/operations/add-user'
import { allowOrigin } from '@/lib/operations/allow-origin'
import { createSignInLink } from '@/lib/operations/create-sign-in-link'
import { removeProvider } from '@/lib/operations/remove-provider'
import { saveProvider } from '@/lib/operations/save-provider'
import { setSetting } from '@/lib/operations/set-setting'
import { testProvider } from '@/lib/operations/test-provider'
import { tryUrl } from '@/lib/operations/try-url'
import { updateUser } from '@/lib/operations/update-user'
import { verifyAudit } from '@/lib/operations/verify-audit'

export const add: ActionOf<typeof addUser> = async (input) => performAndRefresh(addUser, input)
export const update: ActionOf<typeof updateUser> = async (input) =>
  performAndRefresh(updateUser, input)
export const allow: ActionOf<typeof allowOrigin> = async (input) =>
  performAndRefresh(allowOrigin, input)
export const save: ActionOf<typeof saveProvider> = async (input) =>
  performAndRefresh(saveProvider, input)
export const remove: ActionOf<typeof removeProvider> = async (input) =>
  performAndRefresh(removeProvider, input)
export const set: ActionOf<typeof setSetting> = async (input) =>
  performAndRefresh(setSetting, input)

export const link: ActionOf<typeof createSignInLink> = async (input) =>
  perform(createSignInLink, input)
export const test: ActionOf<typeof testProvider> = async (input) => perform(testProvider, input)
export const tryOut: ActionOf<typeof tryUrl> = async (input) => perform(tryUrl, input)
export const verify: ActionOf<typeof verifyAudit> = async (input) => perform(verifyAudit, input)
