import {
  haltReasonOf,
  type RunStatus,
  type RunTask,
  type StoredRun,
  summaryOf,
} from '@/lib/db/runs'
import type { RunSummary } from '@/lib/gate/summary'
import { statusOf } from './lease'

type Versioned = { id: string; name: string; version: string; draft: boolean }

/** A run as every face shows it. `docs/cli.md` describes the fields that scripts may rely on. */
export type Run = RunSummary & {
  id: string
  status: RunStatus
  task: RunTask
  agent: Versioned
  suite: Versioned
  repeats: number
  concurrency: number
  /** `countedUsd` also holds replaced trials, failed calls and what a killed process had reserved. */
  spend: { capUsd: number | null; countedUsd: number }
  haltReason: string | null
  stopRequested: boolean
  secondsLeft: number | null
  demo: boolean
  archived: boolean
  createdBy: string
  createdAt: string
  finishedAt: string | null
}

function versioned({ id, name, version, draft }: Versioned): Versioned {
  return { id, name, version, draft }
}

export function viewRun(run: StoredRun): Run {
  const status = statusOf(run)

  return {
    id: run.id,
    status,
    task: run.task as RunTask,
    agent: versioned(run.agent),
    suite: versioned(run.suite),
    ...summaryOf(run),
    repeats: run.repeats,
    concurrency: run.concurrency,
    spend: { capUsd: run.spendAccount.capUsd, countedUsd: run.spendAccount.takenUsd },
    haltReason: status === 'stopped' || status === 'failed' ? haltReasonOf(run) : null,
    stopRequested: run.stopRequested,
    secondsLeft: status === 'running' ? run.secondsLeft : null,
    demo: run.demo,
    archived: run.archivedAt !== null,
    createdBy: run.createdBy,
    createdAt: run.createdAt.toISOString(),
    finishedAt: run.finishedAt?.toISOString() ?? null,
  }
}
