import { onTestFinished } from 'vitest'
import { LOCAL_ACTOR } from '@/lib/auth/permissions'
import { openDatabase } from '@/lib/db/open-database'
import { executeRun } from '@/lib/engine/execute-run'
import type { ExportFormat } from '@/lib/exports/exporters'
import { allowOrigin } from '@/lib/operations/allow-origin'
import { exportRun } from '@/lib/operations/export-run'
import { getRun } from '@/lib/operations/get-run'
import { launchRun } from '@/lib/operations/launch-run'
import type { Context } from '@/lib/operations/operation'
import { rescoreRun } from '@/lib/operations/rescore-run'
import { resumeRun } from '@/lib/operations/resume-run'
import type { Handler } from './loopback'
import { createSandbox } from './sandbox'

/** A sandbox for the current test, with its database open in this process too. */
export async function install() {
  const sandbox = createSandbox()
  onTestFinished(() => sandbox.cleanUp())

  const database = await openDatabase(sandbox.location)
  sandbox.onCleanUp(() => database.close())
  const context: Context = { database, actor: { ...LOCAL_ACTOR, name: 'test' }, runner: 'cli' }

  async function finish({ id: runId }: { id: string }) {
    await executeRun(database, runId, { runner: 'cli' })
    return getRun(context, { runId })
  }

  function launch(suite: object, agent: object, options: object = {}) {
    return launchRun(context, {
      suite: { path: sandbox.write('suite.json', suite) },
      agent: { path: sandbox.write('agent.json', agent) },
      ...options,
    })
  }

  async function exported(runId: string, format: ExportFormat) {
    let text = ''
    for await (const chunk of (await exportRun(context, { runId, format })).chunks) text += chunk
    return text
  }

  return {
    ...sandbox,
    database,
    context,
    launch,
    finish,
    exported,

    /** A loopback model that is on the allowlist. */
    async model(handler: Handler) {
      const server = await sandbox.model(handler)
      await allowOrigin(context, { origin: server.origin })
      return server
    },

    run: async (suite: object, agent: object, options: object = {}) =>
      finish(await launch(suite, agent, options)),

    resume: async (runId: string, options: object = {}) =>
      finish(await resumeRun(context, { runId, ...options })),

    async rescore(runId: string, suite?: object) {
      const source = suite && { path: sandbox.write('revised.json', suite) }
      return finish(await rescoreRun(context, { runId, suite: source }))
    },

    async trials(runId: string): Promise<any[]> {
      const lines = (await exported(runId, 'jsonl')).split('\n').filter(Boolean)
      return lines.map((line) => JSON.parse(line))
    },
  }
}
