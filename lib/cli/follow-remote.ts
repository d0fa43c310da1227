import { setTimeout as sleep } from 'node:timers/promises'
import type { ExecuteOptions } from '@/lib/engine/execute-run'
import { getRun } from '@/lib/operations/get-run'
import type { Context } from '@/lib/operations/operation'
import { stopRun } from '@/lib/operations/stop-run'

const FIRST_POLL_MS = 100
const SLOWEST_POLL_MS = 1000

/** Waits for a run on a server to end. The server resumes an interrupted one, and Ctrl-C stops it. */
export async function followRemote(
  context: Context,
  runId: string,
  { interrupt, onProgress }: Omit<ExecuteOptions, 'runner'>,
): Promise<void> {
  for (let waitMs = FIRST_POLL_MS; ; waitMs = Math.min(waitMs * 1.3, SLOWEST_POLL_MS)) {
    const run = await (interrupt?.aborted
      ? stopRun(context, { runId })
      : getRun(context, { runId }))
    if (!['queued', 'running', 'interrupted'].includes(run.status)) return

    onProgress?.({ summary: run, secondsLeft: run.secondsLeft })
    await sleep(waitMs)
  }
}
