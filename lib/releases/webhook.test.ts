import { expect, test } from 'vitest'
import { getReviewRules } from '@/lib/operations/review-rules'
import { setWebhook } from '@/lib/operations/set-webhook'
import { installWithReviewers } from '@/test/support/reviews'

const PATH = '/services/T000/B000/unguessable'

test('requests and verdicts are announced as inert text, and the URL shows nowhere', async () => {
  const { context, database, billing, model, submit, decide } = await installWithReviewers()
  const hook = await model(() => ({ text: 'ok' }))
  expect(await setWebhook(context, { url: hook.origin + PATH })).toEqual({
    origin: hook.origin,
    problem: null,
  })

  const release = await submit()
  await decide(billing, release, 'reject', { reason: '<!channel> & <https://example.com|this>' })

  const [, request, verdict] = hook.requests
  expect(request).toMatchObject({
    url: PATH,
    body: { text: expect.stringContaining('waiting for billing and privacy') },
  })
  expect(verdict?.body.text.split('\n')).toEqual([
    'bot@1 on orders@1, attempt 1: billing@example.com rejected. &lt;!channel&gt; &amp; &lt;https://example.com|this&gt;',
    'Rejected by billing@example.com for billing.',
    `http://127.0.0.1:3000/releases/${release.id}`,
  ])

  const shown = [
    await getReviewRules(context, {}),
    await database.read.auditEvent.findMany(),
    await database.read.setting.findMany(),
  ]
  expect(JSON.stringify(shown)).not.toContain('unguessable')

  await setWebhook(context, { url: null })
  await decide(billing, release, 'withdraw')
  expect(hook.requests).toHaveLength(3)
})

test.each(['hang', 'drop', { status: 500 }] as const)(
  'a webhook that answers %j loses no verdict',
  async (answer) => {
    const { context, billing, model, submit, decide } = await installWithReviewers()
    const release = await submit()
    const hook = await model(() => answer)

    expect((await setWebhook(context, { url: hook.origin + PATH })).problem).toMatch(
      /^(?!.*unguessable)./,
    )
    expect((await decide(billing, release, 'request_changes')).state).toBe('changes_requested')
    expect(hook.requests).toHaveLength(2)
  },
)
