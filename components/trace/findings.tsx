import clsx from 'clsx'
import type { ReactNode } from 'react'
import { OUTCOME_LOOKS } from '@/components/ui/outcome'
import { visible } from '@/components/ui/visible'
import type { Finding, Score, Scores } from '@/lib/trace/scores'

export type PinnedFinding = Finding &
  Pick<Score, 'outcome' | 'severity'> & { dimension: string; key: string }

export function findingsOf(scores: Scores): PinnedFinding[] {
  return Object.entries(scores).flatMap(([dimension, { findings, outcome, severity }]) =>
    findings.map((finding, index) => ({
      ...finding,
      dimension,
      outcome,
      severity,
      key: `${dimension} ${index}`,
    })),
  )
}

export function findingsByEvent(scores: Scores): Map<number | null, PinnedFinding[]> {
  const byEvent = new Map<number | null, PinnedFinding[]>()
  for (const finding of findingsOf(scores)) {
    byEvent.set(finding.eventId, [...(byEvent.get(finding.eventId) ?? []), finding])
  }
  return byEvent
}

export function FindingNote({ finding }: { finding: PinnedFinding }): ReactNode {
  const { icon: Icon, text, tint } = OUTCOME_LOOKS[finding.outcome]

  return (
    <p role="note" className={clsx('flex gap-2 rounded-md px-2.5 py-1.5', tint)}>
      <Icon size={14} className={clsx('mt-[3px] shrink-0', text)} />
      <span className="min-w-0 wrap-anywhere">
        <span className={clsx('mr-1.5 font-semibold', text)}>
          {finding.dimension}
          {finding.severity === 'critical' && ', critical'}
        </span>
        {visible(finding.message)}
      </span>
    </p>
  )
}
