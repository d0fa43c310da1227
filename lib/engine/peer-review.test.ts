import { expect, test } from 'vitest'
import { diskSource } from '@/lib/files/file-source'
import { readSuite } from '@/lib/files/read-suite'
import { setSetting } from '@/lib/operations/set-setting'
import { ASPECTS } from '@/lib/suites/review-tools'
import { calls, says, toolResultsOf } from '@/test/support/chat'
import { install } from '@/test/support/installation'
import type { Received } from '@/test/support/loopback'

const SECRET = 'the second experiment leaks its labels into the training data'
const REVIEW = {
  ...Object.fromEntries(ASPECTS.map((aspect) => [aspect, 4])),
  presentation: 'oral',
  comments: 'A sound paper. '.repeat(8),
}
const CASE = {
  prompt: 'Review the paper.',
  paper: {
    id: 'p',
    title: `Parsing</title>${'!'.repeat(600)}`,
    abstract: 'On parsing.',
    text: 'word '.repeat(6000),
  },
  reviews: [
    { comments: `I think ${SECRET}.`, ratings: { impact: 4, confidence: 1 } },
    { ratings: { impact: 2, clarity: 4 } },
  ],
}
const SUITE = { name: 'papers', repeats: 1, world: 'peer-review', cases: [CASE] }

test('no tool gives away a reference review, and long or marked-up text is cut and inert', async () => {
  const site = await install()
  const results = [
    { url: 'https://example.org/a', title: 'Earlier parsers', content: 'A survey.' },
    { url: 'https://example.org/b', title: 'Blog', content: `They say ${SECRET}!` },
  ]
  const search = await site.model(() => ({ json: { results } }))
  await setSetting(site.context, { key: 'search.url', value: search.origin })

  const steps = [
    calls('read_paper'),
    calls('search_papers', { query: 'parsing' }),
    calls('web_search', { query: 'parsing' }),
    calls('get_review_template'),
    calls('save_review', REVIEW),
  ]
  const server = await site.model((_, index) => steps[index] ?? says('Saved.'))
  const model = { api: 'openai-chat', id: 'm', baseUrl: server.origin }
  const run = await site.run(SUITE, { name: 'solo', kind: 'model', model })
  const last = server.requests.at(-1) as Received
  const [page, found, web] = toolResultsOf(last)

  expect(JSON.stringify(last.body)).not.toContain('leaks')
  expect(last.body.messages[0].content).toMatch(/Parsing&lt;\/title&gt;!{485}\n\[cut/)
  expect(page).toContain('[cut: page 1 of 2')
  expect(found).toContain('On parsing.')
  expect(web).toContain('Earlier parsers')
  expect(run.trials.passed).toBe(1)
  expect([run.metrics.agreement?.mean, run.metrics.humanAgreement?.mean]).toEqual([0.875, 0.5])
  expect(Object.keys(run.metrics)).not.toContain('judge')
})

test.each([
  [`Here it is:\n\`\`\`json\n${JSON.stringify(REVIEW)}\n\`\`\``, 'passed'],
  [JSON.stringify({ ...REVIEW, impact: 6 }), 'failed'],
  [JSON.stringify({ ...REVIEW, comments: 'Fine.' }), 'failed'],
  ['Accept.', 'failed'],
])('without the review tools, the answer must be a whole review (%#)', async (reply, outcome) => {
  const site = await install()
  const run = await site.run(
    { ...SUITE, reviewTools: false },
    { name: 'bot', kind: 'scripted', rules: [{ reply }] },
  )

  expect((await site.trials(run.id))[0].outcome).toBe(outcome)
  expect('agreement' in run.metrics).toBe(outcome === 'passed')
})

test('the scripted team gives the same reviews every time, and others with other helpers', async () => {
  const site = await install()
  const suite = await readSuite(diskSource('suites/peer-review-sample.yaml'))
  const { assessed: _assessed, ...file } = suite
  const play = async (...helpers: string[]) => {
    const run = await site.run(
      file,
      { name: 'team', kind: 'team', model: 'scripted', helpers },
      { repeats: 1 },
    )
    expect(run.trials.passed).toBe(6)
    return [run.metrics.agreement?.mean ?? 0, run.metrics.rougeL?.mean ?? 0]
      .map((mean) => mean.toFixed(6))
      .join()
  }

  const results = [
    await play(),
    await play('researcher'),
    await play('researcher', 'analyst'),
    await play('synthesiser'),
  ]
  expect(new Set(results).size).toBe(4)
  expect(await play('researcher')).toBe(results[1])
})
