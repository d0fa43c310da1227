import { expect, test } from 'vitest'
import { allowOrigin } from '@/lib/operations/allow-origin'
import { getAllowlist } from '@/lib/operations/get-allowlist'
import { tryUrl } from '@/lib/operations/try-url'
import { install } from '@/test/support/installation'
import { demandAllowed, openHttpClient, REFUSALS_KEPT } from './refusals'

const requester = { actor: 'someone@example.com' }

test('a refusal is counted under its origin alone, and trying a URL records nothing', async () => {
  const { context, database } = await install()
  const origin = 'https://models.test'
  const url = `${origin}/private-path?key=hidden-value`

  expect((await tryUrl(context, { url })).refusal).toContain('not on the allowlist')
  await expect(demandAllowed(database, [url], requester)).rejects.toThrow(
    `trialgate allow ${origin}`,
  )
  await expect(
    demandAllowed(database, ['https://user:hidden@models.test'], requester),
  ).rejects.toThrow('password')
  expect((await getAllowlist(context, {})).refusals).toEqual([
    { origin, count: 2, ...requester, runId: null, lastAt: expect.any(String), listed: false },
  ])

  await allowOrigin(context, { origin })
  await demandAllowed(database, [url], requester)
  expect(await tryUrl(context, { url })).toEqual({ origin, refusal: null })
  expect((await getAllowlist(context, {})).refusals).toMatchObject([{ count: 2, listed: true }])
})

test('only the latest refusals are kept', async () => {
  const { database } = await install()
  for (let index = 0; index < REFUSALS_KEPT + 5; index++) {
    await demandAllowed(database, [`https://host-${index}.test`], requester).catch(() => {})
  }

  const origins = (await database.read.refusal.findMany()).map(({ origin }) => origin)
  expect(origins).toHaveLength(REFUSALS_KEPT)
  expect(origins).toContain(`https://host-${REFUSALS_KEPT + 4}.test`)
})

test('a client records, once, an origin whose name leads somewhere that is refused', async () => {
  const { context, database, model } = await install()
  const url = `http://models.test:${(await model(() => ({ json: {} }))).port}`
  await allowOrigin(context, { origin: url })

  const resolve = async () => [{ address: '127.0.0.1', family: 4 }]
  const http = await openHttpClient(database, { ...requester, runId: 'run_1' }, resolve)
  const send = () => http.send({ url, method: 'GET', headers: {} })
  await expect(send()).rejects.toThrow('which is this machine')
  await expect(send()).rejects.toThrow('which is this machine')
  await http.close()

  expect((await getAllowlist(context, {})).refusals).toMatchObject([
    { origin: url, count: 1, runId: 'run_1' },
  ])
})

test('an origin that would stay allowed is not reported as removed', async () => {
  const { context } = await install()
  await expect(
    allowOrigin(context, { origin: 'https://api.openai.com', allowed: false }),
  ).rejects.toThrow('built in')
})
