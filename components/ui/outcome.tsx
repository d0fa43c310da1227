import clsx from 'clsx'
import {
  Ban,
  Check,
  CircleCheck,
  CircleDashed,
  CircleQuestionMark,
  Eye,
  type LucideIcon,
  X,
  Zap,
} from 'lucide-react'
import type { ReactNode } from 'react'
import type { GateResult } from '@/lib/gate/decide-gate'
import { GATE_LABELS } from '@/lib/gate/wording'
import type { Outcome } from '@/lib/trace/scores'

/** One colour and one icon for each outcome and each gate result, everywhere. */

export type Look = { icon: LucideIcon; text: string; tint: string; fill: string }

const GOOD = { text: 'text-good', tint: 'bg-good/10', fill: 'bg-good' }
const BAD = { text: 'text-bad', tint: 'bg-bad/10', fill: 'bg-bad' }
const WARN = { text: 'text-warn', tint: 'bg-warn/10', fill: 'bg-warn' }
const DOUBT = { text: 'text-doubt', tint: 'bg-doubt/10', fill: 'bg-doubt' }
const FAULT = { text: 'text-fault', tint: 'bg-fault/10', fill: 'bg-fault' }

export const OUTCOME_LOOKS: Record<Outcome, Look & { label: string }> = {
  passed: { ...GOOD, icon: Check, label: 'Passed' },
  failed: { ...BAD, icon: X, label: 'Failed' },
  errored: { ...FAULT, icon: Zap, label: 'Errored' },
  unscored: { ...DOUBT, icon: CircleQuestionMark, label: 'Unscored' },
}

export const GATE_LOOKS: Record<GateResult, Look> = {
  eligible: { ...GOOD, icon: CircleCheck },
  needs_review: { ...WARN, icon: Eye },
  blocked: { ...BAD, icon: Ban },
  incomplete: { ...DOUBT, icon: CircleDashed },
}

export function Badge({
  look: { icon: Icon, text, tint },
  children,
}: {
  look: Look
  children: ReactNode
}): ReactNode {
  return (
    <span
      className={clsx(
        'inline-flex h-5 items-center gap-1 rounded-full px-2 align-top text-xs font-medium whitespace-nowrap',
        text,
        tint,
      )}
    >
      <Icon size={13} />
      {children}
    </span>
  )
}

export function GateBadge({ result }: { result: GateResult }): ReactNode {
  return <Badge look={GATE_LOOKS[result]}>{GATE_LABELS[result]}</Badge>
}

/** `children` names what has the outcome, such as a dimension. */
export function OutcomeBadge({
  outcome,
  children,
}: {
  outcome: Outcome
  children?: ReactNode
}): ReactNode {
  const look = OUTCOME_LOOKS[outcome]

  return (
    <Badge look={look}>
      {children ?? look.label}
      {children && <span className="sr-only"> {outcome}</span>}
    </Badge>
  )
}
