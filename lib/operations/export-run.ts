import * as z from 'zod'
import { readTrials } from '@/lib/db/read-trials'
import { readDashboardUrl } from '@/lib/db/settings'
import { decodeTrace } from '@/lib/db/trial-codec'
import { viewRun } from '@/lib/engine/run-view'
import { verifyRun } from '@/lib/engine/summarize-run'
import type { Evidence } from '@/lib/exports/exporter'
import { EXPORT_FORMATS, EXPORTERS } from '@/lib/exports/exporters'
import { trustedOutcome } from '@/lib/stats/tallied-trial'
import { idField } from './inputs'
import { defineOperation } from './operation'

/** A run as a file, checked against its hashes first and then streamed. */
export const exportRun = defineOperation({
  permission: 'read',
  input: z.object({
    runId: idField,
    format: z.enum(EXPORT_FORMATS),
    /** Where links lead. By default, to where the dashboard last served. */
    dashboardUrl: z.url({ protocol: /^https?$/ }).optional(),
  }),

  async handler({ database }, { runId, format, dashboardUrl }) {
    const stored = await verifyRun(database, runId)
    const base = dashboardUrl ?? (await readDashboardUrl(database.read))

    async function* trials(): AsyncGenerator<Evidence> {
      for await (const page of readTrials(database.read, stored)) {
        for (const { trial, trace } of page) {
          const outcome = trustedOutcome(trial.outcome, trial.doubt)
          yield { ...trial, outcome, readTrace: () => trace && decodeTrace(trace) }
        }
      }
    }

    const { extension, contentType, write } = EXPORTERS[format]
    const runUrl = new URL(`/runs/${runId}`, new URL(base).origin).href
    return {
      fileName: `${runId}.${extension}`,
      contentType,
      chunks: write({ run: await viewRun(database.read, stored), runUrl, trials: trials() }),
    }
  },
})
