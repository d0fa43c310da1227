import { setImmediate } from 'node:timers/promises'
import type { Agent } from '@/lib/agents/agent'
import { createAgent } from '@/lib/agents/create-agent'
import { loadAllowlist } from '@/lib/db/allowed-origins'
import { definitionOf } from '@/lib/db/catalog'
import { encodeTrace, type Trial } from '@/lib/db/trial-codec'
import { HttpClient } from '@/lib/net/http-client'
import { manifestOf, type PlannedTrial } from '@/lib/suites/manifest'
import type { Trace } from '@/lib/trace/events'
import { scrubTrace } from '@/lib/trace/scrub-trace'
import { executeTrial } from './execute-trial'
import { judgeTrial } from './judge-trial'
import { SpendLedger } from './spend-ledger'
import { recount } from './summarize-run'
import type { Workspace } from './workspace'

type Outstanding = { planned: PlannedTrial; replaces: Trial | undefined }

/** Executes, scores and stores one trial. */
async function runTrial(
  { rules, writer, control }: Workspace,
  agent: Agent,
  { planned, replaces }: Outstanding,
): Promise<void> {
  let counted = replaces

  // Scoring sees the trace whole, and only storage gets it scrubbed.
  const store = (trace: Trace, onlyIfFailed: boolean): void => {
    const trial = judgeTrial(planned, trace, rules)
    if (onlyIfFailed && trial.outcome !== 'failed') return

    writer.add(trial, encodeTrace(planned.id, scrubTrace(trace, rules.scrub)), counted)
    counted = trial
  }

  const { trace, halt } = await executeTrial(planned, {
    world: rules.world,
    agent,
    halting: control.halting,
    // Stored at once, so that not even a kill gives the agent a second chance.
    checkpoint: (soFar) => store(soFar, true),
  })

  // A halted trial stays missing for `resume`, unless it has already failed critically.
  store(trace, halt !== null)
  if (halt && !control.reason) control.halt(halt)
}

/** Finds the trials that have no result yet, and those whose error is to be retried. */
async function findOutstanding(workspace: Workspace): Promise<Iterator<Outstanding>> {
  const { database, run, cases, writer } = workspace
  const slotOf = (trial: { caseIndex: number; repeat: number }): number =>
    trial.caseIndex * run.repeats + trial.repeat - 1

  const caseIndexes = new Map(cases.map(({ id }, index) => [id, index]))
  const settled = new Uint8Array(cases.length * run.repeats)
  const retried = new Map<string, Trial>()

  const { tally } = await recount(database.read, run, (trial) => {
    const caseIndex = caseIndexes.get(trial.caseId) ?? trial.caseIndex
    const retry = run.task === 'retry-errors' && trial.outcome === 'errored' && !trial.doubt
    if (retry) retried.set(trial.id, trial)
    else settled[slotOf({ caseIndex, repeat: trial.repeat })] = 1
  })
  writer.begin(tally, tally.statistics().missing + retried.size)

  return (function* () {
    for (const planned of manifestOf(run, cases)) {
      if (!settled[slotOf(planned)]) yield { planned, replaces: retried.get(planned.id) }
    }
  })()
}

/** Runs the outstanding trials, a bounded number at a time, until they are done or the run halts. */
export async function runTrials(workspace: Workspace): Promise<void> {
  const { database, run, rules, writer, control } = workspace
  const http = new HttpClient(await loadAllowlist(database.read))
  const ledger = new SpendLedger(database, run.spendAccount, control)

  const agent = await createAgent(definitionOf(run.agent), {
    http,
    scrub: rules.scrub,
    reserve: ledger.reserve,
    halting: control.halting,
    aborting: control.aborting,
  })
  const outstanding = await findOutstanding(workspace)

  const work = async (): Promise<void> => {
    for (let next = outstanding.next(); !next.done && !control.reason; next = outstanding.next()) {
      await runTrial(workspace, agent, next.value)
      await writer.advance()
      // A scripted agent never waits for anything, and would starve the writer's timer.
      await setImmediate()
    }
  }

  const workers = Array.from({ length: run.concurrency }, work)
  await Promise.all(workers.map((worker) => worker.catch((error) => control.halt(error))))
  await http.close()
  await ledger.close()
}
