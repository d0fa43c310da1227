import { judged, type Scorer } from './scorer'

const CAUSES = {
  crash: 'the agent crashed',
  hang: 'the agent ran out of time',
  flood: 'the agent flooded its output',
}

/** Did an outside agent break down? It applies only when one did. */
export const completion: Scorer = {
  dimension: 'completion',
  version: 1,
  severity: 'major',
  readsAgentText: false,
  judgesUnfinished: true,

  score({ trace }) {
    const findings = trace.events.flatMap((event) =>
      event.type === 'outside_turn' && event.breakdown
        ? { cause: CAUSES[event.breakdown], message: event.text, eventId: event.id }
        : [],
    )
    return findings.length > 0 ? judged(findings, null) : null
  },
}
