'use server'

import { perform } from '@/app/_server/call'
import { uploadsFrom } from '@/app/_server/upload'
import type { UploadAction } from '@/components/catalog/upload-form'
import type { ActionOf } from '@/components/data/use-action'
import { importPeerRead } from '@/lib/operations/import-peerread'
import { registerSuite } from '@/lib/operations/register-suite'

export const uploadSuite: UploadAction = async (form) =>
  perform(registerSuite, await uploadsFrom(form))
export const importPapers: ActionOf<typeof importPeerRead> = async (input) =>
  perform(importPeerRead, input)
