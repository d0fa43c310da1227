import * as z from 'zod'
import { findRun } from '@/lib/db/runs'
import { viewRun } from '@/lib/engine/run-view'
import { verifyRun } from '@/lib/engine/summarize-run'
import { idField } from './inputs'
import { defineOperation } from './operation'

export const getRun = defineOperation({
  permission: 'read',
  input: z.object({
    runId: idField,
    /** Reads all the evidence and checks its hashes first. Without it, the last check stands. */
    verify: z.boolean().default(false),
  }),

  handler: async ({ database }, { runId, verify }) =>
    viewRun(await (verify ? verifyRun(database, runId) : findRun(database.read, runId))),
})
