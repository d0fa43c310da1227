import { structuredPatch } from 'diff'
import { dump } from 'js-yaml'
import { clip, formatReference } from '@/lib/common/format'
import { definitionOf } from '@/lib/db/catalog'
import type { AgentRow, Client } from '@/lib/db/database'
import { findRun } from '@/lib/db/runs'
import { standingVerdicts } from '@/lib/gate/release-state'
import { type FailingCase, findFailingCases } from './failures-by-domain'
import type { LoadedRelease } from './load-release'

type Named = { count: number; caseIds: string[] }

export type AttemptChanges = {
  attempt: number
  runId: string
  agent: string
  suite: string
  /** Lines of the agent's file that start with +, - or a space. Null when too much changed. */
  agentDiff: string[] | null
  /** Null after a rescoring, which keeps no earlier scores. */
  cases: { newlyFailing: Named; noLongerFailing: Named; removed: Named } | null
  /** What the reviewers asked for then. */
  objections: { reviewer: string; domain: string; reason: string }[]
}

const MOST_NAMED = 20
const MOST_CHANGED_LINES = 200

const named = (caseIds: string[]): Named => ({
  count: caseIds.length,
  caseIds: caseIds.slice(0, MOST_NAMED),
})

function diffAgents(before: AgentRow, after: AgentRow): string[] | null {
  const text = (row: AgentRow): string => dump(definitionOf(row), { sortKeys: true })
  const options = { context: 1, maxEditLength: MOST_CHANGED_LINES }
  const patch = structuredPatch('', '', text(before), text(after), '', '', options)

  return patch?.hunks.flatMap(({ lines }) => lines.map((line) => clip(line, 1000))) ?? null
}

async function findCaseIds(client: Client, runId: string): Promise<Set<string>> {
  const groups = await client.trial.groupBy({ by: ['caseId'], where: { runId } })
  return new Set(groups.map(({ caseId }) => caseId))
}

/** A case that was dropped from the suite is `removed`, so that it cannot pass for a fix. */
async function compareCases(
  client: Client,
  beforeId: string,
  afterId: string,
  failing: readonly FailingCase[],
): Promise<AttemptChanges['cases']> {
  const failed = new Set((await findFailingCases(client, beforeId)).map(({ caseId }) => caseId))
  const fails = new Set(failing.map(({ caseId }) => caseId))
  const kept = await findCaseIds(client, afterId)

  return {
    newlyFailing: named([...fails].filter((id) => !failed.has(id))),
    noLongerFailing: named([...failed].filter((id) => kept.has(id) && !fails.has(id))),
    removed: named(
      [...(await findCaseIds(client, beforeId))].filter((id) => !kept.has(id)).toSorted(),
    ),
  }
}

/** How the current attempt differs from the one before. Null for the first. */
export async function attemptChanges(
  client: Client,
  { attempts, attempt, run, verdicts }: LoadedRelease,
  failing: readonly FailingCase[],
): Promise<AttemptChanges | null> {
  const last = attempts.find(({ number }) => number === attempt.number - 1)
  if (!last) return null

  const before = await findRun(client, last.runId)
  const suite = await client.suite.findUniqueOrThrow({ where: { id: last.suiteId } })

  return {
    attempt: last.number,
    runId: before.id,
    agent: formatReference(before.agent),
    suite: formatReference(suite),
    agentDiff: diffAgents(before.agent, run.agent),
    cases: before.id === run.id ? null : await compareCases(client, before.id, run.id, failing),
    objections: standingVerdicts(verdicts.filter((row) => row.attempt === last.number))
      .filter(({ kind }) => kind !== 'approve')
      .map(({ reviewer, domain, reason }) => ({ reviewer, domain, reason: JSON.parse(reason) })),
  }
}
