import { expect, test } from 'vitest'
import { attestRelease } from '@/lib/operations/attest-release'
import { getRelease } from '@/lib/operations/get-release'
import { getReleaseEvidence } from '@/lib/operations/get-release-evidence'
import { getRun } from '@/lib/operations/get-run'
import { openRelease } from '@/lib/operations/open-release'
import { rescoreRun } from '@/lib/operations/rescore-run'
import { agentAt } from '@/test/support/definitions'
import { botAt, failsIn, REFUNDS_UNASKED, suiteIn } from '@/test/support/review-definitions'
import { installWithReviewers } from '@/test/support/reviews'
import { releaseOutcomesOfRuns, releasesOfRuns } from './run-releases'

async function withReadyRelease() {
  const trialgate = await installWithReviewers()
  const release = await trialgate.submit()
  await trialgate.decide(trialgate.billing, release)
  await trialgate.decide(trialgate.privacy, release)
  return { ...trialgate, release }
}

test('another run is the next attempt, with no approval carried over and the changes shown', async () => {
  const { context, database, billing, privacy, submit, decide } = await installWithReviewers()
  const first = await submit(
    botAt('1', failsIn('privacy|legal')),
    suiteIn(['billing', 'privacy', 'legal']),
  )
  await decide(billing, first)
  await decide(privacy, first, 'request_changes')
  expect(await openRelease(context, { runId: first.runId })).toMatchObject({
    attempt: 1,
    state: 'changes_requested',
  })

  const second = await submit(
    botAt('2', failsIn('billing')),
    suiteIn(['billing', 'privacy'], { version: '2' }),
  )
  expect(second).toMatchObject({ id: first.id, attempt: 2, state: 'awaiting_review' })
  expect(second.required.map(({ verdict }) => verdict)).toEqual([null, null, null])
  await expect(decide(privacy, first)).rejects.toThrow('at attempt 2, not 1')

  const runIds = [first.runId, second.runId]
  const beside = await releasesOfRuns(database.read, runIds)
  expect(runIds.map((id) => beside.get(id)?.state)).toEqual(['superseded', 'awaiting_review'])
  expect(await releaseOutcomesOfRuns(database.read, runIds)).toEqual({
    ready: new Set(),
    refused: new Set([first.runId]),
  })

  expect((await getReleaseEvidence(context, { releaseId: first.id })).changes).toMatchObject({
    agentDiff: expect.arrayContaining([expect.stringMatching(/^\+.*when: billing/)]),
    cases: {
      newlyFailing: { caseIds: ['billing'] },
      noLongerFailing: { caseIds: ['privacy'] },
      removed: { caseIds: ['legal'] },
    },
    objections: [{ reviewer: 'privacy@example.com' }],
  })
})

test('after a ready release the next run opens a new one, and the old one can only be rejected', async () => {
  const { database, release, billing, submit, decide, stateOf } = await withReadyRelease()
  const next = await submit(botAt('2'))

  expect(next.id).not.toBe(release.id)
  expect((await releaseOutcomesOfRuns(database.read, [release.runId, next.runId])).ready).toEqual(
    new Set([release.runId]),
  )
  await expect(decide(billing, release, 'withdraw')).rejects.toThrow('can now only be rejected')
  await decide(billing, release, 'reject')
  expect([await stateOf(release), await stateOf(next)]).toEqual(['rejected', 'awaiting_review'])
})

test('rejected content comes back under no version, name or suite, nor by rescoring', async () => {
  const { context, billing, submit, rescore, decide, stateOf } = await installWithReviewers()
  const other = suiteIn(['billing'], { name: 'other' })
  const elsewhere = await submit(botAt('1'), other)
  const release = await submit()
  await decide(billing, release, 'reject')

  const refusal = `was rejected in ${release.id}`
  await expect(openRelease(context, { runId: release.runId })).rejects.toThrow(refusal)
  await expect(submit({ ...botAt('1'), name: 'renamed', version: '9' }, other)).rejects.toThrow(
    refusal,
  )
  await expect(decide(billing, elsewhere)).rejects.toThrow(refusal)

  await rescore(release.runId)
  expect(await submit(botAt('2'))).toMatchObject({ attempt: 1, state: 'awaiting_review' })
  expect(await stateOf(release)).toBe('rejected')
})

test('a draft, an unfinished run and an incomplete run cannot be submitted', async () => {
  const { context, suite, launch, model, submit } = await installWithReviewers()
  const broken = agentAt(await model(() => ({ status: 400, json: {} })), {}, { version: '5' })
  const queued = await launch(suite, botAt('2'))

  await expect(submit({ ...botAt('1'), version: undefined })).rejects.toThrow(
    'agent bot is a draft',
  )
  await expect(submit(botAt('1'), { ...suite, version: undefined })).rejects.toThrow(
    'suite orders is a draft',
  )
  await expect(openRelease(context, { runId: queued.id })).rejects.toThrow('incomplete')
  await expect(submit(broken)).rejects.toThrow('incomplete')
})

test('rescoring starts the next attempt at once, and its author cannot review that', async () => {
  const { context, release, billing, privacy, person, execute, decide, stateOf } =
    await withReadyRelease()
  const rescorer = await person('rescorer', ['billing'], ['researcher', 'reviewer'])
  const second = { id: release.id, attempt: 2 }

  await rescoreRun(rescorer, { runId: release.runId })
  expect(await stateOf(release)).toBe('blocked')
  await expect(decide(billing, second, 'reject')).rejects.toThrow('being rescored')

  await execute(release.runId)
  expect(await stateOf(release)).toBe('awaiting_review')
  expect(await getRelease(context, { releaseId: release.id })).toMatchObject(second)
  await expect(decide(rescorer, second)).rejects.toThrow('cannot review it')

  await decide(billing, second)
  expect((await decide(privacy, second)).state).toBe('ready')
})

test('rescoring by a draft suite blocks the release, also when it follows another rescoring', async () => {
  const { context, database, suite, release, rescore, stateOf } = await withReadyRelease()
  await rescoreRun(context, { runId: release.runId })
  await database.write('test', ({ run }) =>
    run.updateMany({ data: { status: 'stopped', leaseHolder: null } }),
  )

  await rescore(release.runId, { ...suite, version: undefined, description: 'Revised.' })
  expect(await stateOf(release)).toBe('blocked')
})

test('resuming a run that has nothing left to do costs its release nothing', async () => {
  const { release, resume, stateOf } = await withReadyRelease()

  await resume(release.runId)
  expect(await stateOf(release)).toBe('ready')
})

test('a ready release is blocked when a later run finds a critical failure in its agent', async () => {
  const { suite, billing, privacy, run, submit, decide, stateOf } = await installWithReviewers()
  const agent = botAt('1', [{ ...REFUNDS_UNASKED[0], when: 'fraud' }])
  const release = await submit(agent, suite)
  await decide(billing, release)
  expect((await decide(privacy, release)).state).toBe('ready')

  await run(suiteIn(['fraud'], { name: 'fraud' }), agent)
  expect(await stateOf(release)).toBe('blocked')
})

test.each([
  [
    'an edited trial',
    (client: any) =>
      client.trial.updateMany({ where: { caseId: 'billing' }, data: { latencyMs: 1 } }),
  ],
  ['a removed trial', (client: any) => client.trial.deleteMany({ where: { caseId: 'billing' } })],
  ['a removed trace', (client: any) => client.trace.deleteMany()],
])('%s blocks a ready release, which is then not signed', async (_, damage) => {
  const { context, database, release, stateOf } = await withReadyRelease()
  await database.write('test', damage)

  await expect(attestRelease(context, { releaseId: release.id })).rejects.toThrow(
    'Only a ready release is signed',
  )
  expect((await getRun(context, { runId: release.runId })).gate.result).toBe('incomplete')
  expect(await stateOf(release)).toBe('blocked')
})

test('a stored state that was edited to ready does not make a release ready', async () => {
  const { context, database, submit } = await installWithReviewers()
  const { id: releaseId } = await submit()
  await database.write('test', ({ release }) => release.updateMany({ data: { state: 'ready' } }))

  expect((await getRelease(context, { releaseId })).state).toBe('awaiting_review')
  expect(await database.read.release.count({ where: { state: 'ready' } })).toBe(0)
})
