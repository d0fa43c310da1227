import type { Client } from '@/lib/db/database'
import type { ReleaseState, RunRelease } from '@/lib/gate/release-state'

type Submitted = RunRelease & { runId: string; objected: boolean }

const IDS_PER_READ = 500

/** Every attempt on these runs. For one run, the attempt that says most about it comes last. */
async function findAttempts(client: Client, runIds: readonly string[]): Promise<Submitted[]> {
  const attempts: Submitted[] = []

  for (let start = 0; start < runIds.length; start += IDS_PER_READ) {
    const rows = await client.releaseAttempt.findMany({
      where: { runId: { in: runIds.slice(start, start + IDS_PER_READ) } },
      orderBy: [{ release: { demo: 'desc' } }, { createdAt: 'asc' }, { number: 'asc' }],
      select: {
        runId: true,
        number: true,
        objection: true,
        release: { select: { id: true, attempt: true, state: true } },
      },
    })

    for (const { runId, number, objection, release } of rows) {
      const state = number === release.attempt ? (release.state as ReleaseState) : 'superseded'
      attempts.push({ runId, id: release.id, attempt: number, state, objected: objection !== null })
    }
  }

  return attempts
}

/** By run id, the release to show beside its gate. Runs that were never submitted are left out. */
export async function releasesOfRuns(
  client: Client,
  runIds: readonly string[],
): Promise<Map<string, RunRelease>> {
  const attempts = await findAttempts(client, runIds)
  return new Map(attempts.map(({ runId, id, attempt, state }) => [runId, { id, attempt, state }]))
}

/** Which of these runs are released, and which were rejected or sent back. No run is both. */
export async function releaseOutcomesOfRuns(
  client: Client,
  runIds: readonly string[],
): Promise<{ ready: Set<string>; refused: Set<string> }> {
  const ready = new Set<string>()
  const refused = new Set<string>()

  for (const { runId, state, objected } of await findAttempts(client, runIds)) {
    if (state === 'ready') {
      ready.add(runId)
      refused.delete(runId)
    } else if (objected) {
      refused.add(runId)
      ready.delete(runId)
    }
  }

  return { ready, refused }
}
