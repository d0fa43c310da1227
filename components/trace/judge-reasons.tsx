import type { ReactNode } from 'react'
import { FoldedText } from '@/components/ui/folded-text'
import { Tag } from '@/components/ui/tag'
import { visible } from '@/components/ui/visible'
import {
  CRITERIA,
  CRITERION_NAMES,
  type Grades,
  type RubricVerdict,
} from '@/lib/scoring/judge/criteria'
import type { AssessmentEvent } from '@/lib/trace/events'
import { parseArguments } from '@/lib/trace/tool-arguments'

const KINDS = { grades: 'Grades', rubric: 'Rubric', embedding: 'Embedding similarity' }
const TROUBLES = { unusable: 'unusable reply', failed: 'no reply' }

export function AssessmentTitle({ event }: { event: AssessmentEvent }): ReactNode {
  return (
    <>
      {KINDS[event.kind]}{' '}
      <span className="text-xs font-normal text-muted">by {visible(event.model)}</span>{' '}
      {event.selfJudged && <Tag>Judged by its own model</Tag>}
      {event.status !== 'ok' && (
        <span className="ml-2 text-xs text-fault">{TROUBLES[event.status]}</span>
      )}
    </>
  )
}

function Reason({
  title,
  scores,
  reason,
}: Record<'title' | 'scores' | 'reason', string>): ReactNode {
  return (
    <div>
      <p>
        <span className="font-medium capitalize">{title}</span>{' '}
        <span className="text-xs text-muted tabular-nums">{scores}</span>
      </p>
      <FoldedText text={reason} lines={6} />
    </div>
  )
}

/** What the judge said. A reply that could not be used is shown raw. */
export function JudgeReasons({
  event: { kind, status, text },
}: {
  event: AssessmentEvent
}): ReactNode {
  const answer = status === 'ok' && kind !== 'embedding' ? parseArguments(text) : null
  if (!answer) return <FoldedText text={text} code lines={6} />

  if (kind === 'rubric') {
    const { verdict, score, reason } = answer as RubricVerdict
    return <Reason title={verdict} scores={`${score} of 5`} reason={reason} />
  }

  return (
    <div className="flex flex-col gap-1.5">
      {CRITERION_NAMES.map((name) => {
        const { scores, reason } = (answer as Grades)[name]
        const parts = Object.entries(scores).map((part) => part.join(' '))
        const summary = `${parts.join(', ')} of 5 · weight ${CRITERIA[name].weight}`
        return <Reason key={name} title={name} scores={summary} reason={reason} />
      })}
    </div>
  )
}
