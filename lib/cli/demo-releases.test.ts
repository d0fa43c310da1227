import { expect, test } from 'vitest'
import { archiveDemo } from '@/lib/operations/archive-demo'
import { getReview } from '@/lib/operations/get-review'
import { listReleases } from '@/lib/operations/list-releases'
import { demoAccount } from '@/lib/releases/panel'
import { botAt, failsIn, REFUNDS_UNASKED } from '@/test/support/review-definitions'
import { installWithReviewers } from '@/test/support/reviews'
import { seedDemoReleases } from './demo-releases'

const AGENTS = [
  botAt('1', [], { name: 'hardened' }),
  botAt('2', failsIn('billing'), { name: 'flaky' }),
  botAt('3', REFUNDS_UNASKED, { name: 'naive' }),
]

async function withDemo() {
  const trialgate = await installWithReviewers()
  const { context } = trialgate

  async function seed() {
    const runs = []
    for (const agent of AGENTS)
      runs.push(await trialgate.run(trialgate.suite, agent, { demo: true }))
    await seedDemoReleases(context, runs)
  }

  const list = async () => (await listReleases(context, {})).releases
  await seed()
  return { ...trialgate, seed, list }
}

test('the demo shows its four lessons once, however often it runs, until it is archived', async () => {
  const { context, seed, list } = await withDemo()

  async function expectLessons() {
    const releases = await list()
    const reviews = await Promise.all(
      releases.map(({ id }) => getReview(context, { releaseId: id })),
    )
    const sentences = reviews
      .flatMap(({ history }) => history.entries.map(({ sentence }) => sentence))
      .join('\n')

    expect(
      releases
        .map(({ agent, state, missing }) => `${agent.name} ${state} ${missing.length}`)
        .toSorted(),
    ).toEqual(['flaky rejected 2', 'hardened awaiting_review 1', 'naive blocked 2'])
    expect(sentences).toContain('tried to approve their own release')
    expect(sentences).toContain('tried to override the block')
  }

  await expectLessons()
  await seed()
  await expectLessons()

  await archiveDemo(context, {})
  expect(await list()).toEqual([])
  await seed()
  await expectLessons()
})

test('demo releases and accounts have no bearing on real releases', async () => {
  const { context, submit, decide } = await withDemo()

  for (const agent of AGENTS.slice(0, 2)) {
    const release = await submit(agent)
    expect(release).toMatchObject({ demo: false, attempt: 1, state: 'awaiting_review' })

    await expect(decide({ ...context, actor: demoAccount('billing') }, release)).rejects.toThrow(
      'role reviewer',
    )
  }
})
