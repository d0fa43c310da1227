import * as z from 'zod'
import type { Actor } from '@/lib/auth/permissions'
import { domainKey } from '@/lib/auth/users'
import type { Client, Prisma } from '@/lib/db/database'
import type { GateResult } from '@/lib/gate/decide-gate'
import { RELEASE_STATES, type ReleaseState } from '@/lib/gate/release-state'
import { visibleReleases } from '@/lib/releases/load-release'
import { loadPanel } from '@/lib/releases/panel'
import { labelField } from '@/lib/suites/fields'
import { pageField, referenceField } from './inputs'
import { defineOperation } from './operation'

const DAY_MS = 24 * 60 * 60_000
const VERSIONED = { select: { id: true, name: true, version: true } } as const

/** The database's side of `basisFor`: releases with an empty seat that the caller could fill. */
async function waitingFor(client: Client, actor: Actor): Promise<Prisma.ReleaseWhereInput> {
  const { reviewers, owned } = await loadPanel(client)
  const me = reviewers.find(({ id }) => id === actor.id)
  if (!me) return { id: { in: [] } }

  const mine: Prisma.ReleaseSeatWhereInput[] = [
    { domain: { in: [...me.domains] } },
    { assigneeId: me.id },
    ...(me.isDefault ? [{ domain: { notIn: [...owned] } }] : []),
  ]
  return {
    state: 'awaiting_review',
    NOT: { unavailable: { contains: `,${me.id},` } },
    seats: { some: { approved: false, OR: mine } },
  }
}

/** Releases from the newest attempt, or the caller's inbox from the longest wait. */
export const listReleases = defineOperation({
  permission: 'read',
  input: z.object({
    inbox: z.boolean().default(false),
    state: z.enum(RELEASE_STATES).optional(),
    domain: labelField.optional(),
    agentName: referenceField.optional(),
    /** Only those whose current attempt began at least this long ago. */
    olderThanDays: z.number().min(0).max(100_000).optional(),
    page: pageField,
    pageSize: z.number().int().min(1).max(500).default(50),
  }),

  async handler({ database: { read }, actor }, input) {
    const { inbox, state, domain, agentName, olderThanDays, page, pageSize } = input
    const where: Prisma.ReleaseWhereInput = {
      state,
      agentName,
      ...(domain !== undefined && { seats: { some: { domain: domainKey(domain) } } }),
      ...(olderThanDays && { submittedAt: { lte: new Date(Date.now() - olderThanDays * DAY_MS) } }),
      AND: [await visibleReleases(read), inbox ? await waitingFor(read, actor) : {}],
    }

    const order = inbox ? 'asc' : 'desc'
    const rows = await read.release.findMany({
      where,
      include: { seats: { orderBy: { position: 'asc' } } },
      orderBy: [{ submittedAt: order }, { id: order }],
      skip: (page - 1) * pageSize,
      take: pageSize,
    })
    const runs = await read.run.findMany({
      where: { id: { in: rows.map(({ runId }) => runId) } },
      select: { id: true, gate: true, agent: VERSIONED, suite: VERSIONED },
    })
    const runsById = new Map(runs.map((run) => [run.id, run]))

    const releases = rows.flatMap((row) => {
      const run = runsById.get(row.runId)
      if (!run) return []

      return {
        id: row.id,
        attempt: row.attempt,
        state: row.state as ReleaseState,
        runId: run.id,
        agent: run.agent,
        suite: run.suite,
        gate: { result: run.gate as GateResult },
        seats: row.seats.length,
        missing: row.seats.filter((seat) => !seat.approved).map((seat) => seat.domain),
        demo: row.demo,
        submittedAt: row.submittedAt.toISOString(),
      }
    })
    return { releases, total: await read.release.count({ where }), pageSize }
  },
})

export type ListedRelease = Awaited<ReturnType<typeof listReleases>>['releases'][number]
