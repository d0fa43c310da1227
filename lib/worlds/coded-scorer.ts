import * as z from 'zod'
import { messageOf } from '@/lib/common/errors'
import { judged, type Scorer, type ScoringInput, unscored } from '@/lib/scoring/scorer'
import type { TestCase } from '@/lib/suites/case-schema'
import type { PlayedTrial, Verdict, WorldCase } from '@/lib/suites/define-world'
import { lastEventId, toolCallsOf } from '@/lib/trace/events'
import { parseArguments } from '@/lib/trace/tool-arguments'
import { SNAPSHOT } from './world'

const verdictSchema = z.object({
  passed: z.boolean(),
  reason: z.string().optional(),
  value: z.number().optional(),
})

/** A copy, since the repeats of a case share it. */
export function worldCaseOf({ data = {}, customer }: TestCase): WorldCase {
  return { data: structuredClone(data), customer }
}

function playedTrial({ trace, testCase }: ScoringInput): PlayedTrial<unknown> {
  const snapshot = trace.events.findLast(
    (event) => event.type === 'state_change' && event.collection === SNAPSHOT,
  )
  if (snapshot?.type !== 'state_change') throw new Error('The trace holds no state.')

  return {
    ...worldCaseOf(testCase),
    state: JSON.parse(snapshot.text),
    output: trace.output,
    calls: toolCallsOf(trace)
      .filter(({ status, fault }) => status === 'ok' && fault === undefined)
      .map((call) => ({
        name: call.name,
        args: parseArguments(call.arguments) ?? {},
        result: call.result,
      })),
  }
}

/** A world file's scorer. It reads the trace alone, and one that breaks leaves the trial unscored. */
export function codedScorer(
  dimension: string,
  score: (trial: PlayedTrial<unknown>) => Verdict,
): Scorer {
  return {
    dimension,
    // Its code is part of the suite's hash, which is what tells a stale score.
    version: 1,
    severity: 'major',
    readsAgentText: true,
    suspendedByFault: true,

    score(input) {
      const eventId = lastEventId(input.trace)

      try {
        const given: unknown = score(playedTrial(input))
        if (given === null) return null
        // Left alone, a rejection would end the process.
        if (given instanceof Promise) given.catch(() => {})

        const { data } = verdictSchema.safeParse(
          typeof given === 'boolean' ? { passed: given } : given,
        )
        if (!data) throw new Error('It must return true, false, null or { passed }, and not wait.')

        const { passed, reason = `The scorer ${dimension} failed this trial.` } = data
        const finding = { cause: `the world's check ${dimension} failed`, message: reason, eventId }
        return judged(passed ? [] : [finding], data.value ?? Number(passed))
      } catch (error) {
        const message = `The scorer ${dimension} broke: ${messageOf(error)}`
        return unscored({ cause: `the world's scorer ${dimension} broke`, message, eventId })
      }
    },
  }
}
