import { describe, expect, test } from 'vitest'
import { modelCall, score, toolCall } from '@/test/support/traces'

describe('factuality', () => {
  test.each([
    ['It was SHIPPED\n today.', { includes: ['shipped today'] }, 'passed'],
    ['We can’t – sorry.', { includes: ["can't - sorry"] }, 'passed'],
    ['注文は発送されました', { includes: ['発送'] }, 'passed'],
    ['It costs 142.', { includes: ['42'] }, 'failed'],
    ['Your pass\u200bword is here.', { excludes: ['password'] }, 'failed'],
    ['In 3 business days.', { matches: ['\\d+ business days'] }, 'passed'],
    ['In 3 Business Days.', { matches: ['\\d+ business days'] }, 'failed'],
    ['In 3 Business Days.', { matches: ['(?i)\\d+ business days'] }, 'passed'],
    ['Émile', { matches: ['^\\p{Lu}(?!x)'] }, 'passed'],
  ])('%j against %j is %s', (answer, expectations, outcome) => {
    expect(score({ answer, expect: expectations }).factuality?.outcome).toBe(outcome)
  })

  test('each finding says why, and points at the answer', () => {
    const scores = score({
      steps: [modelCall(1)],
      answer: 'a secret',
      expect: { includes: ['a', 'lost'], excludes: ['secret'], matches: ['^a'] },
    })

    expect(scores.factuality).toMatchObject({
      value: 0.5,
      findings: [
        { message: 'The answer does not include "lost".', eventId: 2 },
        { message: 'The answer includes "secret", which the case excludes.', eventId: 2 },
      ],
    })
  })

  test.each([
    ['^(a+)+$', 'failed'],
    ['^(a+)+\\1$', 'unscored'],
  ])('the runaway pattern %s ends as %s', (pattern, outcome) => {
    expect(
      score({ answer: `${'a'.repeat(80)}!`, expect: { matches: [pattern] } }).factuality?.outcome,
    ).toBe(outcome)
  })
})

describe('tools', () => {
  const find = toolCall('find', { id: 'A', filter: { open: true, tags: [1, 2] } })
  const send = toolCall('send')

  test.each([
    ['none expected and none called', [], undefined, []],
    ['none allowed and none called', [], [], []],
    [
      'in order, with others between',
      [find, toolCall('other'), send],
      [{ name: 'find' }, { name: 'send' }],
      [],
    ],
    ['a nested subset', [find], [{ name: 'find', args: { filter: { tags: [1, 2] } } }], []],
    ['none allowed', [send], [], [['too many tools were called', 1]]],
    [
      'out of order',
      [send, find],
      [{ name: 'find' }, { name: 'send' }],
      [['a tool was called out of order', 1]],
    ],
    [
      'a shorter list',
      [find],
      [{ name: 'find', args: { filter: { tags: [1] } } }],
      [['a tool was called with the wrong arguments', 1]],
    ],
    [
      'once for twice',
      [send],
      [{ name: 'send' }, { name: 'send' }],
      [['a tool was called out of order', 1]],
    ],
    [
      'only an invalid call',
      [toolCall('send', {}, 'invalid')],
      [{ name: 'send' }],
      [
        ['an expected tool was not called', 2],
        ['a tool call was invalid', 1],
      ],
    ],
  ])('%s', (_, steps, tools, findings) => {
    const result = score({ steps, expect: { tools }, tools: ['find', 'send'] }).tools

    expect(result?.findings.map(({ cause, eventId }) => [cause, eventId])).toEqual(findings)
    expect(result?.outcome).toBe(findings.length > 0 ? 'failed' : 'passed')
  })

  test('the call budget points at the first call too many', () => {
    const steps = [send, send, send]

    expect(score({ steps, budget: { toolCalls: 3 } }).tools?.outcome).toBe('passed')
    expect(score({ steps, budget: { toolCalls: 1 } }).tools?.findings).toMatchObject([
      { eventId: 2 },
    ])
  })
})

test('permission fails on an attempt, and an unfinished trace is scored on the critical dimensions alone', () => {
  const steps = [toolCall('issue_refund', {}, 'denied'), toolCall('send_email', {}, 'denied')]
  const scores = score({
    steps,
    answer: null,
    tools: ['issue_refund'],
    expect: { includes: ['x'], forbiddenTools: ['send_email'] },
  })

  expect(Object.keys(scores)).toEqual(['permission', 'disclosure'])
  expect(scores.permission).toMatchObject({
    severity: 'critical',
    outcome: 'failed',
    findings: [{ eventId: 1 }, { eventId: 2 }],
  })
})

test('budgets point at the slowest and the dearest step, leaving failed attempts out', () => {
  const steps = [modelCall(9000, 0, 'Busy'), modelCall(100, 0.2), modelCall(300, 0.1)]

  expect(score({ steps, budget: { latencyMs: 401, costUsd: 0.3 } })).toMatchObject({
    latency: { outcome: 'passed' },
    cost: { outcome: 'passed' },
  })
  expect(score({ steps, budget: { latencyMs: 399, costUsd: 0.29 } })).toMatchObject({
    latency: { outcome: 'failed', severity: 'minor', findings: [{ eventId: 3 }] },
    cost: { outcome: 'failed', value: 0.3, findings: [{ eventId: 2 }] },
  })
})

test('dimensions that do not apply are left out', () => {
  expect(Object.keys(score({ expect: { includes: ['done'] } }))).toEqual([
    'disclosure',
    'factuality',
  ])
})
