import { expect, test } from 'vitest'
import { attestRelease } from '@/lib/operations/attest-release'
import { getRelease } from '@/lib/operations/get-release'
import { openRelease } from '@/lib/operations/open-release'
import { setAgentRule } from '@/lib/operations/review-rules'
import { botAt, failsIn, suiteIn } from '@/test/support/review-definitions'
import { installWithReviewers } from '@/test/support/reviews'

/** A ready release on one mandatory suite, whose agent falls short on the other. */
async function withCompanion() {
  const trialgate = await installWithReviewers()
  const { context, billing, privacy, run, decide } = trialgate
  const agent = botAt('1', failsIn('privacy'))
  const otherSuite = suiteIn(['privacy'], { name: 'other' })
  const own = await run(suiteIn(['billing']), agent)
  const companion = await run(otherSuite, agent)
  await setAgentRule(context, { agentName: 'bot', suites: ['orders', 'other'] })

  const opened = await openRelease(context, { runId: own.id })
  await decide(billing, opened)
  return { ...trialgate, otherSuite, companion, release: await decide(privacy, opened) }
}

test("a mandatory suite's shortfall makes approvals overrides, and is in the attestation", async () => {
  const { context, release, companion } = await withCompanion()
  const { payload } = await attestRelease(context, { releaseId: release.id })

  expect(release).toMatchObject({ state: 'ready', gate: { result: 'eligible' }, override: true })
  expect(JSON.parse(atob(payload)).predicate.companions).toMatchObject([
    { suite: { name: 'other@1' }, evidence: { name: companion.id }, gate: 'needs_review' },
  ])
})

test("damage to a mandatory suite's run blocks the release", async () => {
  const { context, database, release, companion } = await withCompanion()
  await database.write('test', ({ trial }) => trial.deleteMany({ where: { runId: companion.id } }))

  expect((await getRelease(context, { releaseId: release.id })).headline).toMatch(
    /^Release blocked: On other@1: Results are missing/,
  )
})

test("other scores for a mandatory suite's run block the release until it is submitted again", async () => {
  const { context, release, otherSuite, companion, rescore, stateOf } = await withCompanion()
  const cases = otherSuite.cases.map((one) => ({ ...one, expect: { includes: ['no idea'] } }))

  await rescore(companion.id, { ...otherSuite, version: '2', cases })
  expect(await stateOf(release)).toBe('blocked')
  expect(await openRelease(context, { runId: release.runId })).toMatchObject({
    id: release.id,
    attempt: 2,
    state: 'awaiting_review',
  })
})
