import fc from 'fast-check'
import { expect, test } from 'vitest'
import { TraceRecorder } from '@/lib/trace/recorder'
import { modelCall, type Step, toolCall } from '@/test/support/traces'
import { alignTraces, partingOf } from './align-traces'

const say = (role: 'system' | 'user' | 'assistant', text: string): Step => ({
  type: 'message',
  role,
  text,
})

function eventsOf(steps: Step[]) {
  const recorder = new TraceRecorder()
  for (const step of steps) recorder.record(step, { actor: 'agent' })
  return recorder.finished('').events
}

test('the traces part at the first act that differs, whatever the instructions, timing and key order', () => {
  const steps = alignTraces(
    eventsOf([
      say('system', 'Old'),
      say('user', 'Hi'),
      modelCall(5),
      toolCall('find', { a: 1, b: 2 }),
      toolCall('read'),
      say('assistant', 'Right'),
    ]),
    eventsOf([
      say('system', 'New'),
      say('user', 'Hi'),
      toolCall('find', { b: 2, a: 1 }),
      say('assistant', 'Wrong'),
    ]),
  )

  expect(steps.map(({ base, candidate, same }) => [base?.id, candidate?.id, same])).toEqual([
    [1, 1, false],
    [2, 2, true],
    [4, 3, true],
    [5, undefined, false],
    [6, 4, false],
  ])
  expect(partingOf(steps)).toBe(3)
})

test('every step of both traces appears once and in order, and only equal traces never part', () => {
  const names = fc.array(fc.constantFrom('a', 'b', 'c'))

  fc.assert(
    fc.property(names, names, (left, right) => {
      const [base = [], candidate = []] = [left, right].map((list) =>
        eventsOf(list.map((name) => toolCall(name))),
      )
      const steps = alignTraces(base, candidate)

      expect(steps.flatMap((step) => step.base ?? [])).toEqual(base)
      expect(steps.flatMap((step) => step.candidate ?? [])).toEqual(candidate)
      expect(partingOf(steps) < 0).toBe(left.join() === right.join())
    }),
  )
})
