import { expect, test } from 'vitest'
import { graphOf, GraphSum } from '@/lib/trace/graph'
import { TraceRecorder } from '@/lib/trace/recorder'
import { centralityOf } from './centrality'
import { graphMetrics } from './graph-metrics'
import reference from './graph-reference.json'

function team() {
  const recorder = new TraceRecorder()
  const { record } = recorder

  return {
    recorder,
    call(actor: string, name: string, args: string, ok = true) {
      const status = ok ? 'ok' : 'failed'
      record(
        { type: 'tool_call', callId: 'c', name, arguments: args, status, result: '' },
        { actor },
      )
    },
    delegate(to: string, task: string, reply: string | null, ok = true) {
      const parent = record({ type: 'delegation', to, text: task }, { actor: 'agent' })
      if (reply === null) return
      record(
        { type: 'delegation_result', status: ok ? 'ok' : 'failed', text: reply },
        { actor: to, parent },
      )
    },
  }
}

test.each(reference.graphs)('a graph of $edges edges has the values of NetworkX', (expected) => {
  const { recorder, call, delegate } = team()
  for (const line of expected.calls) {
    const [actor = '', target = '', request = '', status] = line.split(' ')
    if (target.startsWith('tool')) call(actor, target, request, status === 'ok')
    else delegate(target, request, 'done', status === 'ok')
  }
  const trace = recorder.finished('')
  const graph = graphOf(trace)
  const near = (value: number) => expect.closeTo(value, 12)
  const { convergence, balance } = graphMetrics(trace)

  expect(graph.edges).toHaveLength(expected.edges)
  expect([convergence, balance ?? -1]).toEqual(
    [expected.convergence, expected.balance ?? -1].map(near),
  )
  expect(
    Object.fromEntries(
      centralityOf(graph).map((row) => [row.agent, [row.work, row.degree, row.betweenness]]),
    ),
  ).toEqual(
    Object.fromEntries(
      Object.entries(expected.agents).map(([agent, values]) => [agent, values.map(near)]),
    ),
  )
})

test.each([
  ['came back and was used', 'The baseline is missing.', true, 1],
  ['came back and was ignored', 'Figure three misleads.', true, 0.5],
  ['only repeated its task', 'Check the paper.', true, 0.5],
  ['came back empty', ' ', true, 0],
  ['failed', 'The baseline is missing.', false, 0],
  ['never came back', null, true, 0],
])('a delegation that %s', (_, reply, ok, coordination) => {
  const { recorder, delegate } = team()
  delegate('analyst', 'Check the paper.', reply, ok)

  expect(graphMetrics(recorder.finished('This paper lacks a baseline.')).coordination).toBe(
    coordination,
  )
})

test('a reply is used by a later task, and not by an earlier one', () => {
  const { recorder, delegate } = team()
  delegate('researcher', 'Read it.', 'Twelve languages.')
  delegate('analyst', 'Verify: twelve languages.', 'Read again.')

  expect(graphMetrics(recorder.finished('')).coordination).toBe(0.75)
})

test('what a trace cannot show is missing', () => {
  const { recorder, call } = team()
  expect(Object.values(graphMetrics(recorder.finished('Hello')))).toEqual([null, null, null, null])

  call('agent', 'read', 'a')
  call('agent', 'read', 'b', false)
  expect(graphMetrics(recorder.finished(''))).toEqual({
    toolSuccess: 0.5,
    convergence: 0.5,
    balance: null,
    coordination: null,
  })
})

test('an unfinished trace has a graph, and graphs add up with the failing trials first', () => {
  const sum = new GraphSum<string>()
  for (const [name, reply] of [
    ['fine', 'done'],
    ['cut', null],
  ] as const) {
    const { recorder, delegate } = team()
    delegate('analyst', 'Check.', reply)
    sum.add(name, graphOf(recorder.unfinished('The provider failed.')))
  }

  expect(sum.graph().edges).toMatchObject([
    { calls: 2, errors: 1, trials: 2, samples: [{ trial: 'cut' }, { trial: 'fine' }] },
  ])
})
