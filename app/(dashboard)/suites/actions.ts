'use server'

import { perform } from '@/app/_server/call'
import { uploadsFrom } from '@/app/_server/upload'
import type { UploadAction } from '@/components/catalog/upload-form'
import { registerSuite } from '@/lib/operations/register-suite'

export const uploadSuite: UploadAction = async (form) =>
  perform(registerSuite, await uploadsFrom(form))
