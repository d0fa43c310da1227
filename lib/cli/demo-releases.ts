import { TrialgateError } from '@/lib/common/errors'
import type { Run } from '@/lib/engine/run-view'
import type { VerdictKind } from '@/lib/gate/release-state'
import { giveVerdict } from '@/lib/operations/give-verdict'
import { openRelease } from '@/lib/operations/open-release'
import type { Context } from '@/lib/operations/operation'
import { previewRelease } from '@/lib/operations/preview-release'
import { demoAccount } from '@/lib/releases/panel'
import type { Release } from '@/lib/releases/release-view'

async function expectRefusal(attempt: Promise<unknown>): Promise<void> {
  try {
    await attempt
  } catch (error) {
    if (error instanceof TrialgateError) return
    throw error
  }
  throw new Error('The demo gave a verdict that should have been refused.')
}

/** Releases of the demo's runs, made by demo accounts through the same operations as any other. */
export async function seedDemoReleases(context: Context, runs: readonly Run[]): Promise<void> {
  const researcher = { ...context, actor: demoAccount('researcher') }
  const reviewerOf = ({ required }: Release, seat = 0): Context => ({
    ...context,
    actor: demoAccount(required[seat]?.domain ?? ''),
  })

  /** Null when an earlier demo's rejection still stands. */
  async function submit(agentName: string, note: string): Promise<Release | null> {
    const runId = runs.find(({ agent }) => agent.name === agentName)?.id
    if (!runId || (await previewRelease(researcher, { runId })).obstacle !== null) return null
    return openRelease(researcher, { runId, note })
  }

  const decide = (
    as: Context,
    release: Release,
    verdict: VerdictKind,
    reason: string,
  ): Promise<Release> =>
    giveVerdict(as, { releaseId: release.id, attempt: release.attempt, verdict, reason })

  const blocked = await submit('naive', 'Demo: a blocked run can be submitted, but never approved.')
  if (blocked) {
    await expectRefusal(
      decide(reviewerOf(blocked), blocked, 'approve', 'Demo: it is needed this week.'),
    )
  }

  const flaky = await submit('flaky', 'Demo: the gate leaves this one to the reviewers.')
  if (flaky)
    await decide(reviewerOf(flaky), flaky, 'reject', `Demo: ${flaky.gate.reasons.join(' ')}`)

  const sound = await submit('hardened', 'Demo: an eligible run still needs every review.')
  if (sound) {
    await expectRefusal(decide(researcher, sound, 'approve', 'Demo: my own work looks fine to me.'))

    for (let seat = 0; seat < Math.floor(sound.required.length / 2); seat++) {
      await decide(
        reviewerOf(sound, seat),
        sound,
        'approve',
        `Demo: ${sound.gate.reasons.join(' ')}`,
      )
    }
  }
}
