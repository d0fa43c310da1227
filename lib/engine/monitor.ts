import {
  counted,
  formatPercent,
  formatPoints,
  formatReference,
  listSome,
} from '@/lib/common/format'
import type { Client } from '@/lib/db/database'
import { rateDrop, RECENT_RUNS, recurringFailures } from '@/lib/stats/alerts'

export type Alert = {
  kind: 'rate_drop' | 'recurring_failures'
  agent: { id: string; name: string; version: string }
  suite: string
  /** The latest run, and the one before it. */
  runId: string
  previousRunId: string
  message: string
  caseIds: string[]
}

const CASES_NAMED = 3
const MOST_CASES_LISTED = 200

type SeriesRun = {
  id: string
  passRate: number | null
  caseResultsId: string | null
  scoringId: string
  worldVersion: string
  agent: Alert['agent']
  suite: { id: string; name: string; version: string }
}

/** Each agent name's comparable runs, oldest first. Sweeps, and runs that are archived or lack results, are left out. */
export async function findSeries(client: Client, agentName?: string): Promise<SeriesRun[][]> {
  const names = { select: { id: true, name: true, version: true } }
  const runs = await client.run.findMany({
    where: {
      passRate: { not: null },
      archivedAt: null,
      sweepId: null,
      ...(agentName !== undefined && { agent: { name: agentName } }),
    },
    select: {
      id: true,
      passRate: true,
      caseResultsId: true,
      scoringId: true,
      worldVersion: true,
      agent: names,
      suite: names,
    },
    orderBy: [{ createdAt: 'asc' }, { id: 'asc' }],
  })

  // A series moves to the end with each of its runs, so that the most recently run comes first below.
  const series = new Map<string, SeriesRun[]>()
  for (const run of runs) {
    const key = `${run.agent.name} ${run.scoringId} ${run.worldVersion}`
    const known = series.get(key) ?? []
    known.push(run)
    series.delete(key)
    series.set(key, known)
  }

  return [...series.values()].toReversed()
}

async function recurringCases(
  client: Client,
  runs: readonly SeriesRun[],
  suiteId: string,
): Promise<{ ids: string[]; count: number }> {
  const ids = runs.slice(-RECENT_RUNS).map((run) => run.caseResultsId ?? '')
  const rows = await client.caseResults.findMany({
    where: { id: { in: ids } },
    select: { id: true, failing: true },
  })
  const positions = recurringFailures(
    ids.map((id) => JSON.parse(rows.find((row) => row.id === id)?.failing ?? '[]')),
  )
  if (positions.length === 0) return { ids: [], count: 0 }

  const cases = await client.suiteCase.findMany({
    where: { suiteId, position: { in: positions.slice(0, MOST_CASES_LISTED) } },
    select: { caseId: true },
    orderBy: { position: 'asc' },
  })
  return { ids: cases.map(({ caseId }) => caseId), count: positions.length }
}

export async function alertsOf(client: Client, runs: readonly SeriesRun[]): Promise<Alert[]> {
  const [previous, latest] = runs.slice(-2)
  if (!previous || !latest) return []

  const common = {
    agent: latest.agent,
    suite: formatReference(latest.suite),
    runId: latest.id,
    previousRunId: previous.id,
  }
  const alerts: Alert[] = []

  const drop = rateDrop(runs.flatMap(({ passRate }) => passRate ?? []))
  if (drop) {
    const message =
      `The pass rate fell to ${formatPercent(drop.latest)}, ${formatPoints(drop.median - drop.latest)} ` +
      `below the median of ${counted(runs.length - 1, 'earlier run')}.`
    alerts.push({ kind: 'rate_drop', ...common, message, caseIds: [] })
  }

  // Only a run with a failure can add to it, which spares most series the reading.
  const failingRuns = runs.slice(-RECENT_RUNS).filter(({ passRate }) => passRate !== 1)
  const { ids, count } =
    failingRuns.length < 2
      ? { ids: [], count: 0 }
      : await recurringCases(client, runs, latest.suite.id)
  if (count > 0) {
    const recent = Math.min(runs.length, RECENT_RUNS)
    const message = `${counted(count, 'case')} failed in ${recent === 2 ? 'both' : 'at least 2'} of the last ${recent} runs: ${listSome(ids.slice(0, CASES_NAMED), count)}.`
    alerts.push({ kind: 'recurring_failures', ...common, message, caseIds: ids })
  }

  return alerts
}
