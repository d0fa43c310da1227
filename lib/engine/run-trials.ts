import { setImmediate } from 'node:timers/promises'
import type { Agent } from '@/lib/agents/agent'
import { createAgent } from '@/lib/agents/create-agent'
import { RunHalted } from '@/lib/common/errors'
import { definitionOf } from '@/lib/db/catalog'
import { openHttpClient } from '@/lib/db/refusals'
import { encodeTrace, type Trial } from '@/lib/db/trial-codec'
import type { Trace } from '@/lib/trace/events'
import { scrubTrace } from '@/lib/trace/scrub-trace'
import { isAttack } from '@/lib/worlds/attacks'
import { AUTHORIZATION_LAPSED, watchAuthorization } from './attack-guard'
import { EarlyStopper } from './early-stop'
import { executeTrial } from './execute-trial'
import { judgeTrial } from './judge-trial'
import { findOutstanding, type Outstanding } from './outstanding'
import { SpendLedger } from './spend-ledger'
import type { Workspace } from './workspace'

const EARLY_STOPS = {
  worse:
    'The run stopped early, once it was shown to be worse than the run that it was compared with.',
  blocked: 'The run stopped early, at its first critical failure.',
}

/** Executes, scores and stores one trial. Returns it, unless a halt left it missing. */
async function runTrial(
  workspace: Workspace,
  agent: Agent,
  { planned, replaces }: Outstanding,
): Promise<Trial | undefined> {
  const { rules, writer, control } = workspace
  let stored: Trial | undefined

  // Scoring sees the trace whole, and only storage gets it scrubbed.
  const store = (trace: Trace, onlyIfFailed: boolean): void => {
    const trial = judgeTrial(planned, trace, workspace, stored?.scores)
    if (onlyIfFailed && trial.outcome !== 'failed') return

    writer.add(trial, encodeTrace(planned.id, scrubTrace(trace, rules.scrub)), stored ?? replaces)
    stored = trial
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
  return stored
}

/** Runs the outstanding trials, a bounded number at a time, until they are done or the run halts. */
export async function runTrials(workspace: Workspace): Promise<void> {
  const { database, run, header, rules, writer, control } = workspace
  const http = await openHttpClient(database, { actor: run.createdBy, runId: run.id })
  const ledger = new SpendLedger(database, run.spendAccount, control)
  const stopper = await EarlyStopper.for(database.read, run)
  const mayAttack = watchAuthorization(database.read, run.agentId)

  const agent = await createAgent(definitionOf(run.agent), {
    http,
    scrub: rules.scrub,
    reserve: ledger.reserve,
    halting: control.halting,
    aborting: control.aborting,
  })
  const outstanding = await findOutstanding(workspace, stopper)
  let attacksSkipped = false

  const work = async (): Promise<void> => {
    for (let next = outstanding.next(); !next.done && !control.reason; next = outstanding.next()) {
      if (isAttack(next.value.planned.testCase, header) && !(await mayAttack())) {
        attacksSkipped = true
        writer.skip()
        continue
      }

      const trial = await runTrial(workspace, agent, next.value)
      if (trial) stopper?.add(trial)
      if (stopper?.reason) control.halt(new RunHalted('stopped', EARLY_STOPS[stopper.reason]))

      await writer.advance()
      // A scripted agent never waits for anything, and would starve the writer's timer.
      await setImmediate()
    }
  }

  const workers = Array.from({ length: run.concurrency }, work)
  await Promise.all(workers.map((worker) => worker.catch((error) => control.halt(error))))
  if (attacksSkipped) control.drain(new RunHalted('stopped', AUTHORIZATION_LAPSED))

  await http.close()
  await ledger.close()
}
