import * as z from 'zod'
import { viewRun } from '@/lib/engine/run-view'
import { runFacts } from '@/lib/gate/wording'
import { attemptChanges } from '@/lib/releases/attempt-changes'
import { failuresByDomain, findFailingCases } from '@/lib/releases/failures-by-domain'
import { loadRelease } from '@/lib/releases/load-release'
import { idField } from './inputs'
import { defineOperation } from './operation'

/** What a reviewer decides from: the run's figures, its failures, and what changed since the last attempt. */
export const getReleaseEvidence = defineOperation({
  permission: 'read',
  input: z.object({ releaseId: idField }),

  async handler({ database: { read } }, { releaseId }) {
    const loaded = await loadRelease(read, releaseId)
    const failing = await findFailingCases(read, loaded.run.id)

    return {
      runId: loaded.run.id,
      // The page has the release's state at its head.
      facts: runFacts(await viewRun(read, loaded.run)).filter(([label]) => label !== 'Release'),
      failures: await failuresByDomain(read, loaded.run, failing),
      changes: await attemptChanges(read, loaded, failing),
    }
  },
})

export type ReleaseEvidence = Awaited<ReturnType<typeof getReleaseEvidence>>
