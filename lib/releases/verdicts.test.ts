import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { USERS } from '@/lib/auth/users'
import { getReleaseEvidence } from '@/lib/operations/get-release-evidence'
import { getReview } from '@/lib/operations/get-review'
import { getReviewHealth } from '@/lib/operations/get-review-health'
import { updateUser } from '@/lib/operations/update-user'
import { botAt, failsIn, REFUNDS_UNASKED } from '@/test/support/review-definitions'
import { installWithReviewers } from '@/test/support/reviews'
import { voidApprovals } from './void-approvals'

test('a release is ready only once every seat approves, and a withdrawal takes that back', async () => {
  const { database, billing, privacy, submit, decide, stateOf } = await installWithReviewers()
  const release = await submit()

  await decide(billing, release, 'approve', {
    reviewer: 'privacy@example.com',
    reviewerId: privacy.actor.id,
  })
  expect(await stateOf(release)).toBe('awaiting_review')
  await expect(decide(privacy, release, 'withdraw')).rejects.toThrow('no verdict')

  await decide(privacy, release)
  expect(await stateOf(release)).toBe('ready')
  await decide(billing, release, 'withdraw')
  expect(await stateOf(release)).toBe('awaiting_review')

  const rows = await database.read.verdict.findMany({ orderBy: { sequence: 'asc' } })
  expect(rows.map(({ reviewer, kind, evidenceHash }) => [reviewer, kind, evidenceHash])).toEqual([
    ['billing@example.com', 'approve', release.evidenceHash],
    ['privacy@example.com', 'approve', release.evidenceHash],
    ['billing@example.com', 'withdraw', release.evidenceHash],
  ])
})

test("nobody but its author lifts an objection, not even by the author's losing the role", async () => {
  const { context, billing, privacy, person, submit, decide, stateOf } =
    await installWithReviewers()
  const release = await submit()

  await decide(billing, release, 'request_changes')
  await decide(await person('colleague', ['billing']), release)
  await decide(privacy, release)
  await updateUser(context, { email: 'billing@example.com', active: false })
  expect(await stateOf(release)).toBe('changes_requested')

  await expect(decide(billing, release)).rejects.toThrow('role reviewer')
  await updateUser(context, { email: 'billing@example.com', active: true })
  await decide(billing, release)
  expect(await stateOf(release)).toBe('ready')
})

test.each([
  [{ reason: 'too short' }, 'ten characters'],
  [{ reason: `ok${'\u200b '.repeat(12)}` }, 'ten characters'],
  [{ attempt: 2 }, 'at attempt 1, not 2'],
  [{ domain: 'legal' }, 'no seat for "legal"'],
  [{ domain: 'privacy' }, 'You do not review privacy'],
  [{ trialIds: ['elsewhere'] }, 'has no trial "elsewhere"'],
  [{ releaseId: 'rel_0' }, 'There is no release'],
])('a verdict with %j is refused and leaves no row', async (change, message) => {
  const { database, billing, submit, decide } = await installWithReviewers()

  await expect(decide(billing, await submit(), 'approve', change)).rejects.toThrow(message)
  expect(await database.read.verdict.count()).toBe(0)
})

test.each([
  { roles: ['researcher' as const], domains: [] },
  { domains: ['legal'] },
  { active: false },
])('after %j an approval is void for good, except on a release that was ready', async (loss) => {
  const { context, billing, privacy, submit, decide, stateOf, inboxOf } =
    await installWithReviewers()
  const email = 'billing@example.com'
  const shipped = await submit()
  await decide(billing, shipped)
  await decide(privacy, shipped)
  const waiting = await submit(botAt('2'))
  await decide(billing, waiting)

  await updateUser(context, { email, ...loss })
  await updateUser(context, { email, roles: ['reviewer'], domains: ['billing'], active: true })
  await decide(privacy, waiting)

  expect([await stateOf(shipped), await stateOf(waiting)]).toEqual(['ready', 'awaiting_review'])
  expect(await inboxOf(billing)).toEqual([waiting.id])
})

test('a last approval that arrives in the middle of a deactivation waits for it', async () => {
  const { database, billing, privacy, submit, decide } = await installWithReviewers()
  const release = await submit()
  const userId = billing.actor.id
  await decide(billing, release)

  const { last } = await database.write(USERS, async (transaction) => {
    await transaction.user.update({ where: { id: userId }, data: { active: false } })
    const pending = decide(privacy, release)
    await Promise.race([pending, sleep(500)])
    await voidApprovals(transaction, { userId, actor: 'test' })
    return { last: pending }
  })

  expect((await last).state).toBe('awaiting_review')
})

test('a release that stops being ready cannot return on the approval of someone who has left', async () => {
  const { context, billing, privacy, submit, decide } = await installWithReviewers()
  const release = await submit()
  await decide(billing, release)
  await decide(privacy, release)

  await updateUser(context, { email: 'billing@example.com', active: false })
  await decide(privacy, release, 'withdraw')
  expect((await decide(privacy, release)).state).toBe('awaiting_review')
})

test('nobody overrides a block, and the history shows who tried', async () => {
  const { context, suite, billing, person, submit, decide, stateOf } = await installWithReviewers()
  const author = await person('author', ['privacy'], ['admin', 'researcher', 'reviewer'])
  const release = await submit(botAt('1', REFUNDS_UNASKED), suite, author)

  await expect(decide(billing, release)).rejects.toThrow('Nobody can approve a blocked release')
  await expect(decide(author, release)).rejects.toThrow('cannot review it')
  expect(await stateOf(release)).toBe('blocked')

  const { history } = await getReview(context, { releaseId: release.id })
  expect(history.entries.slice(0, 2).map(({ sentence }) => sentence)).toEqual([
    'Refused: author@example.com tried to approve their own release',
    'Refused: billing@example.com tried to override the block',
  ])
})

test("approving a run that needs review is an override, kept with its model's name and its trials", async () => {
  const { context, person, submit, decide } = await installWithReviewers()
  const model = await person('model', ['billing'], ['reviewer'], { model: 'some-model-1' })
  const release = await submit(botAt('1', failsIn('billing')))
  const releaseId = release.id

  const { failures } = await getReleaseEvidence(context, { releaseId })
  expect(failures).toMatchObject([
    {
      domain: 'billing',
      failingCases: 1,
      examples: [{ finding: expect.stringContaining('shipped') }],
    },
  ])

  const trialIds = failures.flatMap(({ examples }) => examples.map(({ trialId }) => trialId))
  const reason = 'Half an emoji \ud83d, a NUL \0 and <b>'
  expect((await decide(model, release, 'approve', { trialIds, reason })).override).toBe(true)
  expect((await getReview(context, { releaseId })).history.entries[0]).toMatchObject({
    sentence: 'model@example.com (model some-model-1) approved for billing, overriding the gate',
    reason,
    trialIds,
  })
})

test('review health counts records, gaps and rates, and gives credit for approvals alone', async () => {
  const { context, billing, privacy, submit, decide } = await installWithReviewers()
  const first = await submit()
  await decide(billing, first)
  await decide(billing, first)
  await decide(privacy, first, 'request_changes')
  await decide(billing, await submit(botAt('2')))

  expect(await getReviewHealth(context, {})).toMatchObject({
    recordsWritten: 4,
    requiredMissing: 1,
    partlyReviewed: 1,
    domains: [
      { name: 'billing', verdicts: 2, approvalRate: 1, missing: 0 },
      { name: 'privacy', verdicts: 1, approvalRate: 0, missing: 1 },
    ],
    reviewers: [
      { name: 'billing@example.com', credit: 2 },
      { name: 'privacy@example.com', credit: 0, changeRequests: 1 },
    ],
  })
})
