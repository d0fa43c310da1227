import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createScrubber } from './secrets'

const tail = 'Ab1'.repeat(12)
const scrub = createScrubber(['MODEL_ACCESS'], {
  MODEL_ACCESS: 'p@ss/word"',
  DEPLOY_TOKEN: 'ambient-value-1',
  HOME: '/home/somebody',
})

test.each([
  ['named p@ss/word" here', 'named [REDACTED] here'],
  ['?x=p%40ss%2Fword%22', '?x=[REDACTED]'],
  [JSON.stringify({ a: 'p@ss/word"' }), '{"a":"[REDACTED]"}'],
  ['ambient-value-1', '[REDACTED]'],
  [`Incorrect key: sk-ant-${tail}.`, 'Incorrect key: [REDACTED].'],
  [JSON.stringify(`first line\nsk-${tail}`), '"first line\\n[REDACTED]"'],
  [`AIza${tail} ghp_${tail}`, '[REDACTED] [REDACTED]'],
  [`Authorization: Bearer ${tail}`, 'Authorization: Bearer [REDACTED]'],
  [`{"x-api-key": "${tail}"}`, '{"x-api-key": "[REDACTED]"}'],
  [`https://host/v1?key=${tail}&a=1`, 'https://host/v1?key=[REDACTED]&a=1'],
  ['postgresql://app:hunter2@db:5432/x', 'postgresql://app:[REDACTED]@db:5432/x'],
])('scrubs %s', (text, clean) => {
  expect(scrub(text)).toBe(clean)
})

test.each([
  'A risk-assessment-for-the-whole-quarter is in /home/somebody.',
  'See http://127.0.0.1:3000/runs or write to a@example.com.',
  'Bearer responsibilities are listed under api_key: none',
])('leaves alone: %s', (text) => {
  expect(scrub(text)).toBe(text)
})

test('a named key never survives, whatever surrounds it', () => {
  fc.assert(
    fc.property(
      fc.stringMatching(/^[a-z0-9+/$.-]{6,40}$/),
      fc.string(),
      fc.string(),
      (key, before, after) => {
        expect(createScrubber(['K'], { K: key })(before + key + after + key)).not.toContain(key)
      },
    ),
  )
})
