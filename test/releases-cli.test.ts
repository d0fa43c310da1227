import { verify } from 'node:crypto'
import { existsSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { botAt, REFUNDS_UNASKED } from './support/review-definitions'
import { installWithReviewers } from './support/reviews'
import { createSandbox } from './support/sandbox'

test('a pipeline opens a release, waits for exit 0, and checks the attestation elsewhere', async () => {
  const { suite, billing, privacy, run, cli, json, decide } = await installWithReviewers()
  const { id: runId } = await run(suite, botAt('1'))
  const release = await json('release', 'open', runId)

  await decide(billing, release)
  expect(await cli('release', 'status', release.id)).toMatchObject({
    code: 3,
    stdout: expect.stringContaining('1 of 2 required reviews approved, waiting for privacy'),
  })
  expect(await cli('release', 'attest', release.id)).toMatchObject({ code: 1, stdout: '' })

  await decide(privacy, release)
  expect((await cli('release', 'status', release.id, '--run', runId)).code).toBe(0)
  expect((await cli('release', 'status', release.id, '--run', 'run_other')).code).toBe(1)
  expect((await json('release', 'list', '--state', 'ready')).releases).toMatchObject([
    { id: release.id },
  ])

  const envelope = await json('release', 'attest', release.id)
  const key = (await cli('release', 'key')).stdout
  const body = Buffer.from(envelope.payload, 'base64')
  const signed = Buffer.concat([
    Buffer.from(`DSSEv1 28 application/vnd.in-toto+json ${body.length} `),
    body,
  ])
  expect(verify(null, signed, key, Buffer.from(envelope.signatures[0].sig, 'base64'))).toBe(true)

  const elsewhere = createSandbox()
  onTestFinished(() => elsewhere.cleanUp())
  const check = (content: object, ...more: string[]) =>
    elsewhere.cli(
      'verify',
      elsewhere.write('a.json', content),
      '--key',
      elsewhere.write('key.pub', key),
      ...more,
    )

  const passed = await check(envelope, '--json', '--agent', elsewhere.write('bot.json', botAt('1')))
  expect(JSON.parse(passed.stdout)).toMatchObject({
    _type: 'https://in-toto.io/Statement/v1',
    subject: [{ name: 'bot@1' }],
    predicate: {
      evidence: { name: runId, digest: { sha256: release.evidenceHash } },
      approvals: [{ reviewer: 'billing@example.com' }, { reviewer: 'privacy@example.com' }],
    },
  })

  const forged = Buffer.from(String(body).replace('bot@1', 'bot@2')).toString('base64')
  const edited = elsewhere.write('bot.json', botAt('1', REFUNDS_UNASKED))
  const refused = (message: string) => ({ code: 1, stderr: expect.stringContaining(message) })

  expect(await check({ ...envelope, payload: forged })).toMatchObject(
    refused('signature does not hold'),
  )
  expect(await check(envelope, '--agent', 'bot@2')).toMatchObject(refused('about bot@1, not bot@2'))
  expect(await check(envelope, '--agent', edited)).toMatchObject(refused('content is not that of'))
  expect(existsSync(elsewhere.location.home)).toBe(false)
})

test('an admin sets the rules from the command line, and a blocked release exits 4', async () => {
  const { person, cli, json, submit } = await installWithReviewers()
  await person('spare', [])

  await cli('release', 'domain', 'billing', '--reviews', '2')
  await cli('release', 'defaults', 'spare@example.com')
  await cli('release', 'require', 'bot', '--domain', 'legal')
  const release = await submit()
  expect(release.required).toHaveLength(4)
  expect(release.unfillable).toEqual(['billing'])

  await person('extra', [])
  expect(
    (await json('release', 'assign', release.id, 'billing', 'extra@example.com')).unfillable,
  ).toEqual([])
  expect((await cli('release', 'health')).stdout).toMatch(/Required reviews missing +4/)

  await submit(botAt('2', REFUNDS_UNASKED))
  expect((await cli('release', 'status', release.id)).code).toBe(4)
})
