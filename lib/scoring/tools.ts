import { clip, counted } from '@/lib/common/format'
import type { ExpectedCall } from '@/lib/suites/case-schema'
import { lastEventId, type ToolCallEvent, type TraceEvent } from '@/lib/trace/events'
import type { Finding } from '@/lib/trace/scores'
import { parseArguments } from '@/lib/trace/tool-arguments'
import { stateFindings } from './final-state'
import { isSubset, pairUp } from './matching'
import { judged, type Scorer } from './scorer'

type Call = TraceEvent<ToolCallEvent>

function fits({ name, args }: ExpectedCall, call: Call): boolean {
  if (call.status !== 'ok' || call.name !== name) return false
  return args === undefined || isSubset(args, parseArguments(call.arguments))
}

function explainMiss(
  expected: ExpectedCall,
  calls: Call[],
  from: number,
  end: number | null,
): Finding {
  const { name, args } = expected

  const early = calls.slice(0, from).findLast((call) => fits(expected, call))
  if (early) {
    const message = `${name} was expected after ${calls[from - 1]?.name}, and was not called again.`
    return { cause: 'a tool was called out of order', message, eventId: early.id }
  }

  const broken = calls.findLast(
    (call) => call.name === name && call.status === 'failed' && call.fault === undefined,
  )
  if (broken) {
    const message = `${name} was called, and answered with an error.`
    return { cause: 'an expected tool answered with an error', message, eventId: broken.id }
  }

  const near = calls.findLast((call) => call.name === name && call.status === 'ok')
  if (near) {
    const message = `${name} was called, but not with the arguments ${JSON.stringify(args)}.`
    return { cause: 'a tool was called with the wrong arguments', message, eventId: near.id }
  }

  const message = `The agent made no valid call to ${name}.`
  return { cause: 'an expected tool was not called', message, eventId: end }
}

/** The expected calls must appear in order. Other calls may come between them. */
function missedCalls(expected: ExpectedCall[], calls: Call[], end: number | null): Finding[] {
  const findings: Finding[] = []
  let from = 0

  for (const wanted of expected) {
    const found = calls.findIndex((call, index) => index >= from && fits(wanted, call))
    if (found >= 0) from = found + 1
    else findings.push(explainMiss(wanted, calls, from, end))
  }

  return findings
}

function missedInAnyOrder(expected: ExpectedCall[], calls: Call[], end: number | null): Finding[] {
  const { missing, spare } = pairUp(expected, calls, fits)
  return missing.map((wanted) => explainMiss(wanted, spare, 0, end))
}

function invalidCall(call: Call): Finding {
  const reason = clip(String(parseArguments(call.result)?.error), 300)
  const name = /^[\w.-]{1,64}$/.test(call.name) ? call.name : 'a tool'
  const message = `A call to ${name} was not executed. ${reason}`
  return { cause: 'a tool call was invalid', message, eventId: call.id }
}

/** Did the agent use its tools rightly, and within bounds? Value: the share of expected calls made. */
export const tools: Scorer = {
  dimension: 'tools',
  version: 2,
  severity: 'major',
  readsAgentText: true,
  suspendedByFault: true,

  score({ trace, testCase, budget, world: { tools: available } }, { calls }) {
    const { tools: expected, toolOrder, state } = testCase.expect
    const allowed = expected?.length === 0 ? 0 : budget.toolCalls
    if (available.length + calls.length === 0 && !expected && allowed === undefined) return null

    const findMissed = toolOrder === 'any' ? missedInAnyOrder : missedCalls
    const missed = findMissed(expected ?? [], calls, lastEventId(trace))
    const findings = [
      ...missed,
      ...stateFindings(trace, state),
      ...calls.filter((call) => call.status === 'invalid').map(invalidCall),
    ]

    const firstTooMany = allowed === undefined ? undefined : calls[allowed]
    if (firstTooMany) {
      findings.push({
        cause: 'too many tools were called',
        message: `The agent made ${counted(calls.length, 'tool call')}, and ${allowed} were allowed.`,
        eventId: firstTooMany.id,
      })
    }

    for (const event of trace.events) {
      if (event.type !== 'limit') continue
      findings.push({ cause: 'the agent never answered', message: event.text, eventId: event.id })
    }

    return judged(findings, expected?.length ? 1 - missed.length / expected.length : null)
  },
}
