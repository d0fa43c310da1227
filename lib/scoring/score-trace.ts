import { clip } from '@/lib/common/format'
import { hashContent } from '@/lib/common/hash'
import type { Scrub } from '@/lib/common/secrets'
import { lastEventId } from '@/lib/trace/events'
import type { Finding, Scores } from '@/lib/trace/scores'
import { type Judgement, type Scorer, type ScoringInput, unscored } from './scorer'
import { SCORERS } from './scorers'

const MOST_FINDINGS = 50
const LONGEST_MESSAGE = 1000

/** Names the expectations and scorer versions behind a score, so that stale ones can be told. */
export function scoringIdFor(suiteContentHash: string): string {
  const versions = SCORERS.map(({ dimension, version }) => [dimension, version])
  return hashContent([suiteContentHash, versions]).slice(0, 16)
}

function judge(scorer: Scorer, input: ScoringInput): Judgement | null {
  const { trace } = input
  if (!trace.finished && scorer.severity !== 'critical') return null

  const judgement = scorer.score(input)
  if (!judgement || !trace.scrubbed || !scorer.readsAgentText) return judgement

  // The secret may be the very thing that the check looks for.
  return unscored({
    cause: "a secret was scrubbed from the agent's text",
    message: 'A secret was removed from what the agent wrote, so it cannot be scored again.',
    eventId: lastEventId(trace),
  })
}

/** Scores every dimension that applies. An unfinished trace is scored on the critical ones only. */
export function scoreTrace(input: ScoringInput, scrub: Scrub): Scores {
  const storable = (finding: Finding): Finding => ({
    ...finding,
    message: clip(scrub(finding.message), LONGEST_MESSAGE),
  })
  const scores: Scores = {}

  for (const scorer of SCORERS) {
    const judgement = judge(scorer, input)
    if (!judgement) continue

    scores[scorer.dimension] = {
      ...judgement,
      findings: judgement.findings.slice(0, MOST_FINDINGS).map(storable),
      severity: scorer.severity,
      version: scorer.version,
    }
  }

  return scores
}
