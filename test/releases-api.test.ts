import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import type { Context } from '@/lib/operations/operation'
import { setDomainRule } from '@/lib/operations/review-rules'
import { createToken } from '@/lib/operations/create-token'
import { updateUser } from '@/lib/operations/update-user'
import { verifyAudit } from '@/lib/operations/verify-audit'
import { botAt } from './support/review-definitions'
import { installWithReviewers, REASON } from './support/reviews'

const APPROVAL = { attempt: 1, verdict: 'approve', reason: REASON }

/** Servers of their own processes on one database. Requests go to each in turn. */
async function withServers(count: number) {
  const trialgate = await installWithReviewers()
  const urls: string[] = []
  while (urls.length < count) urls.push((await trialgate.serve()).url)
  let requests = 0

  async function call(token: string, path: string, body?: object | string) {
    const response = await fetch(`${urls[requests++ % count]}/api/v1/releases${path}`, {
      headers: { authorization: `Bearer ${token}` },
      ...(body !== undefined && {
        method: 'POST',
        body: typeof body === 'string' ? body : JSON.stringify(body),
      }),
    })
    return { status: response.status, body: await response.json() }
  }

  const tokenOf = async ({ actor }: Context) =>
    (await createToken(trialgate.context, { email: actor.name })).token
  return { ...trialgate, call, tokenOf }
}

test("the routes take a release to ready, each call as its token's owner", async () => {
  const { suite, run, person, call, tokenOf, ...people } = await withServers(1)
  const researcher = await tokenOf(await person('researcher', [], ['researcher']))
  const [billing, privacy] = [await tokenOf(people.billing), await tokenOf(people.privacy)]
  const { id: runId } = await run(suite, botAt('1'))

  const opened = await call(researcher, '', { runId })
  const path = `/${opened.body.id}`
  expect(opened).toMatchObject({ status: 200, body: { attempt: 1, state: 'awaiting_review' } })

  const refusals = [
    [401, await call('nobody', path)],
    [403, await call(billing, '', { runId })],
    [403, await call(researcher, `${path}/verdicts`, APPROVAL)],
    [404, await call(billing, '/rel_0')],
    [400, await call(billing, `${path}/verdicts`, '{"attempt":')],
    [400, await call(billing, `${path}/verdicts`, { ...APPROVAL, verdict: 'waive' })],
    [409, await call(billing, `${path}/verdicts`, { ...APPROVAL, attempt: 2 })],
    [
      413,
      await call(billing, `${path}/verdicts`, { ...APPROVAL, reason: 'long '.repeat(300_000) }),
    ],
  ] as const
  for (const [status, answer] of refusals)
    expect(answer).toEqual({
      status,
      body: { error: expect.any(String), code: expect.any(String) },
    })

  await call(billing, `${path}/verdicts`, { ...APPROVAL, reviewer: 'privacy@example.com' })
  expect((await call(researcher, path)).body.required).toEqual([
    { domain: 'billing', reviewer: 'billing@example.com', verdict: 'approve' },
    { domain: 'privacy', reviewer: null, verdict: null },
  ])
  expect((await call(privacy, `${path}/verdicts`, APPROVAL)).body.state).toBe('ready')
})

test('writes from four processes at once lose nothing and are never ready early', async () => {
  const trialgate = await withServers(3)
  const { context, database, suite, run, submit, person, call, tokenOf, stateOf } = trialgate
  const [billing, privacy] = [await tokenOf(trialgate.billing), await tokenOf(trialgate.privacy)]
  const post = (token: string, id: string, more = {}) =>
    call(token, `/${id}/verdicts`, { ...APPROVAL, ...more })
  const agent = (name: string) => botAt(name, [], { name })

  // A last approval meets the loss of the other approver's domain: either may win, but not both.
  for (let round = 0; round < 12; round++) {
    const { id } = await submit(agent(`race-${round}`))
    await post(billing, id)

    const email = 'billing@example.com'
    const [last] = await Promise.all([
      post(privacy, id),
      sleep(round * 8).then(() => updateUser(context, { email, domains: [] })),
    ])
    await updateUser(context, { email, domains: ['billing'] })

    const events = await database.read.auditEvent.findMany({ orderBy: { sequence: 'asc' } })
    const approvedAt = events.findLastIndex(({ action }) => action === 'verdict.approve')
    const lostAt = events.findLastIndex(({ details }) => details.includes('"to":[]'))
    const expected = approvedAt < lostAt ? 'ready' : 'awaiting_review'
    expect([last.body.state, await stateOf({ id })]).toEqual([expected, expected])
  }

  // Five people approve five seats, and only the last of them sees it ready.
  await setDomainRule(context, { domain: 'billing', reviews: 4 })
  const tokens = [billing, privacy]
  for (const name of ['b', 'c', 'd']) tokens.push(await tokenOf(await person(name, ['billing'])))
  const researcher = await tokenOf(await person('researcher', [], ['researcher']))

  for (let round = 0; round < 4; round++) {
    const { id: runId } = await run(suite, agent(`crowd-${round}`))
    const opened = await Promise.all(tokens.map(() => call(researcher, '', { runId })))
    const id = opened[0]?.body.id
    expect(opened.map(({ body }) => [body.id, body.attempt])).toEqual(tokens.map(() => [id, 1]))

    const answers = await Promise.all(tokens.map((token) => post(token, id)))
    const approved = answers.map(
      ({ body }) => body.required.filter((seat: any) => seat.verdict).length,
    )
    expect(approved.toSorted((left, right) => left - right)).toEqual([1, 2, 3, 4, 5])
    expect(answers.map(({ body }) => body.state === 'ready')).toEqual(
      approved.map((count) => count === 5),
    )
    expect(await stateOf({ id })).toBe('ready')
  }

  // A rejection stands wherever it lands among the approvals.
  const { id } = await submit(agent('contested'))
  const objector = await tokenOf(await person('objector', ['privacy']))
  await Promise.all([
    ...tokens.map((token) => post(token, id)),
    post(objector, id, { verdict: 'reject' }),
  ])

  expect(await stateOf({ id })).toBe('rejected')
  expect(await database.read.verdict.count({ where: { releaseId: id } })).toBe(6)
  expect((await verifyAudit(context, {})).problem).toBeNull()
}, 180_000)
