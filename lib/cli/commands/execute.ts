import { presentRun } from '@/lib/cli/describe-run'
import { EXIT_BY_GATE } from '@/lib/cli/exit-codes'
import { withLocalContext } from '@/lib/cli/local-context'
import type { OutputOptions } from '@/lib/cli/output'
import { createProgressDisplay } from '@/lib/cli/progress'
import { shutdownSignal } from '@/lib/cli/shutdown-signal'
import { sourceOf } from '@/lib/cli/source-of'
import { TrialgateError } from '@/lib/common/errors'
import { counted, formatReference } from '@/lib/common/format'
import { log } from '@/lib/common/log'
import { executeRun } from '@/lib/engine/execute-run'
import type { Run } from '@/lib/engine/run-view'
import { getRun } from '@/lib/operations/get-run'
import { launchRun } from '@/lib/operations/launch-run'
import type { Context } from '@/lib/operations/operation'
import { rescoreRun } from '@/lib/operations/rescore-run'
import { resumeRun } from '@/lib/operations/resume-run'

/** Works on a run that this command has queued, and prints how it ended. */
async function follow(context: Context, queued: Run, options: OutputOptions): Promise<Run> {
  const { id: runId, agent, suite, trials } = queued
  const display = createProgressDisplay()
  const interrupt = shutdownSignal()

  interrupt.addEventListener('abort', () => {
    display.clear()
    log('Stopping. Finished trials are kept.')
  })
  log(
    `${runId}: ${formatReference(agent)} on ${formatReference(suite)}, ${counted(trials.expected, 'trial')}`,
  )

  const claimed = await executeRun(context.database, runId, {
    runner: context.runner,
    interrupt,
    onProgress: display.update,
  }).finally(display.clear)
  if (!claimed) throw new TrialgateError('conflict', `Another process has taken ${runId} over.`)

  const ended = await getRun(context, { runId })
  if (options.json && ended.haltReason !== null) log(ended.haltReason)
  await presentRun(context, options, ended)
  return ended
}

export function run(
  suite: string,
  options: OutputOptions & {
    agent: string
    repeats?: number
    concurrency?: number
    maxCost?: number
  },
): Promise<void> {
  return withLocalContext(async (context) => {
    const queued = await launchRun(context, {
      suite: await sourceOf(context, 'suite', suite),
      agent: await sourceOf(context, 'agent', options.agent),
      repeats: options.repeats,
      concurrency: options.concurrency,
      maxCostUsd: options.maxCost,
    })

    const { gate } = await follow(context, queued, options)
    process.exitCode = EXIT_BY_GATE[gate.result]
  })
}

export function resume(
  runId: string,
  options: OutputOptions & { retryErrors?: boolean; maxCost?: number },
): Promise<void> {
  return withLocalContext(async (context) => {
    const { retryErrors, maxCost: maxCostUsd } = options
    const queued = await resumeRun(context, { runId, retryErrors, maxCostUsd })

    const { gate } = await follow(context, queued, options)
    process.exitCode = EXIT_BY_GATE[gate.result]
  })
}

export function rescore(runId: string, options: OutputOptions & { suite?: string }): Promise<void> {
  return withLocalContext(async (context) => {
    const suite =
      options.suite === undefined ? undefined : await sourceOf(context, 'suite', options.suite)
    const { doubts } = await follow(context, await rescoreRun(context, { runId, suite }), options)

    if (doubts.stale > 0) throw new TrialgateError('unavailable', 'The rescoring did not finish.')
  })
}
