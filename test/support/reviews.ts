import type { Role } from '@/lib/auth/permissions'
import { actorOf, findUser } from '@/lib/auth/users'
import { executeRun } from '@/lib/engine/execute-run'
import { addUser } from '@/lib/operations/add-user'
import { getRelease } from '@/lib/operations/get-release'
import { giveVerdict } from '@/lib/operations/give-verdict'
import { listReleases } from '@/lib/operations/list-releases'
import { openRelease } from '@/lib/operations/open-release'
import type { Context } from '@/lib/operations/operation'
import { releasesOfRuns } from '@/lib/releases/run-releases'
import { install } from './installation'
import { botAt, suiteIn } from './review-definitions'

export const REASON = 'I read the failing trials.'

/** An installation with a reviewer each for billing and privacy, and a suite in both domains. */
export async function installWithReviewers() {
  const trialgate = await install()
  const { context, database } = trialgate
  const suite = suiteIn(['billing', 'privacy'])

  async function person(name: string, domains: string[], roles: Role[] = ['reviewer'], more = {}) {
    const email = `${name}@example.com`
    await addUser(context, { email, roles, domains, ...more })
    return { ...context, actor: actorOf(await findUser(database.read, email)) }
  }

  return {
    ...trialgate,
    suite,
    person,
    billing: await person('billing', ['Billing']),
    privacy: await person('privacy', ['privacy']),

    async submit(agent: object = botAt('1'), onSuite: object = suite, as: Context = context) {
      return openRelease(as, { runId: (await trialgate.run(onSuite, agent)).id })
    },

    execute: (runId: string) => executeRun(database, runId, { runner: 'cli' }),

    decide: (
      as: Context,
      { id, attempt }: { id: string; attempt: number },
      verdict: any = 'approve',
      more: object = {},
    ) => giveVerdict(as, { releaseId: id, attempt, verdict, reason: REASON, ...more }),

    /** The state, once the list and the run's badge are seen to agree. They are read first, as a check could mend them. */
    async stateOf({ id }: { id: string }) {
      const listed = (await listReleases(context, {})).releases.find((release) => release.id === id)
      const beside = (await releasesOfRuns(database.read, [String(listed?.runId)])).get(
        String(listed?.runId),
      )
      const { state } = await getRelease(context, { releaseId: id })

      if (listed?.state === state && (beside?.id !== id || beside.state === state)) return state
      throw new Error(
        `It is ${state}, but listed as ${listed?.state} and shown as ${beside?.state}.`,
      )
    },

    inboxOf: async (as: Context) =>
      (await listReleases(as, { inbox: true })).releases.map(({ id }) => id),
  }
}
