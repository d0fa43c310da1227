import { History, Hourglass, Lock, PackageCheck, PackageX, Undo2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge, GATE_LOOKS } from '@/components/ui/outcome'
import type { RunRelease } from '@/lib/gate/release-state'
import { RELEASE_LABELS } from '@/lib/gate/release-wording'

type State = RunRelease['state']

/** A gate's colours with icons of their own, since the two badges stand side by side. */
export const RELEASE_LOOKS: Record<State, typeof GATE_LOOKS.eligible> = {
  awaiting_review: { ...GATE_LOOKS.incomplete, icon: Hourglass },
  changes_requested: { ...GATE_LOOKS.needs_review, icon: Undo2 },
  rejected: { ...GATE_LOOKS.blocked, icon: PackageX },
  blocked: { ...GATE_LOOKS.blocked, icon: Lock },
  ready: { ...GATE_LOOKS.eligible, icon: PackageCheck },
  superseded: { text: 'text-muted', tint: 'bg-raised', fill: 'bg-muted', icon: History },
}

export function ReleaseBadge({ state }: { state: State }): ReactNode {
  return <Badge look={RELEASE_LOOKS[state]}>{RELEASE_LABELS[state]}</Badge>
}
