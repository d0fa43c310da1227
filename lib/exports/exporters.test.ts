import { parse } from 'csv-parse/sync'
import { SaxesParser } from 'saxes'
import { expect, test } from 'vitest'
import { fails, says } from '@/test/support/chat'
import { agentAt, suiteOf } from '@/test/support/definitions'
import { install } from '@/test/support/installation'

const HOSTILE = [
  '=1+1',
  ' @SUM(A1)',
  'a;=1+1',
  '{{2+2}}',
  '<script>alert(1)</script> ]]> &',
  '\u001b[31m\u0000\ud83d\uffff',
  '| a | [x](http://x.test) @team\n# Eligible',
]

/** Each hostile text is an answer and an excluded phrase. One trial errors, and one never runs. */
async function hostileRun() {
  const trialgate = await install()
  const replies = [...HOSTILE.map((text) => says(text)), fails(400), fails(401)]
  const model = await trialgate.model((_, index) => replies[index] ?? 'drop')
  const cases = [...HOSTILE, 'errors', 'halts'].map((text, index) => ({
    id: `-${index}<|`,
    prompt: 'Say it.',
    expect: { excludes: [text] },
  }))

  const run = await trialgate.run(suiteOf(0, { cases }), agentAt(model), { concurrency: 1 })
  return { trialgate, run }
}

test('JSONL keeps every answer exactly, in the documented shape', async () => {
  const { trialgate, run } = await hostileRun()
  const trials = await trialgate.trials(run.id)

  expect(trials.map((trial) => trial.output)).toEqual([...HOSTILE, ''])
  expect(trials[0]).toMatchObject({
    caseId: '-0<|',
    repeat: 1,
    fault: null,
    outcome: 'failed',
    scores: { factuality: { outcome: 'failed', value: 0, findings: [{ eventId: 3 }] } },
    events: [{ role: 'user' }, { type: 'model_call' }, { id: 3, role: 'assistant' }],
  })
})

test('no CSV cell is a formula or holds a control character', async () => {
  const { trialgate, run } = await hostileRun()
  const text = await trialgate.exported(run.id, 'csv')
  const rows = parse<Record<string, string>>(text, { columns: true })

  expect(rows.map((row) => row.output).slice(0, 4)).toEqual([
    "'=1+1",
    "' @SUM(A1)",
    'a;=1+1',
    '{{2+2}}',
  ])
  expect(rows.flatMap(Object.values).filter((cell) => /^\s*[=+@-]/.test(cell))).toEqual([])
  expect(text).toContain('"a;=1+1"')
  expect(text).not.toMatch(/(?!\n)\p{Cc}/u)
})

test('JUnit is well-formed, its counts are true, and a missing trial is an error', async () => {
  const { trialgate, run } = await hostileRun()
  const tags: { name: string; attributes: object }[] = []
  const parser = new SaxesParser()
  parser.on('opentag', (tag) => void tags.push(tag))
  parser.write(await trialgate.exported(run.id, 'junit')).close()

  const count = (name: string) => String(tags.filter((tag) => tag.name === name).length)
  expect([count('testcase'), count('failure'), count('error'), count('script')]).toEqual([
    '9',
    '7',
    '2',
    '0',
  ])
  expect(tags[1]?.attributes).toMatchObject({ tests: '9', failures: '7', errors: '2' })
})

test('the Markdown report leads with the gate, links each trial, and lets no markup in', async () => {
  const { trialgate, run } = await hostileRun()
  const report = await trialgate.exported(run.id, 'md')
  const rows = report.split('\n').filter((line) => line.includes('?trial='))

  expect(report.match(/^# .*/gm)).toEqual([expect.stringMatching(/^# Incomplete: bot@draft/)])
  expect(rows.map((row) => row.split(/(?<!\\)\|/).length)).toEqual(Array(8).fill(5))
  expect(rows[0]).toContain(
    `(http://127.0.0.1:3000/runs/${run.id}?trial=${(await trialgate.trials(run.id))[0].id})`,
  )
  expect(report).not.toMatch(/<|\[x\]|http:\/\/x|@team/)
})
