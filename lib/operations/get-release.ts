import * as z from 'zod'
import { viewRelease } from '@/lib/releases/release-view'
import { checkRelease } from './check-release'
import { idField } from './inputs'
import { defineOperation } from './operation'

/** A release's state, with all its evidence checked against the hashes first. */
export const getRelease = defineOperation({
  permission: 'read',
  input: z.object({ releaseId: idField }),

  handler: async ({ database }, { releaseId }) =>
    viewRelease(database.read, await checkRelease(database, releaseId, 'always')),
})
