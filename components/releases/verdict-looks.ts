import { Check, type LucideIcon, Undo2, X } from 'lucide-react'
import type { VerdictKind } from '@/lib/gate/release-state'

export const VERDICT_LOOKS: Record<VerdictKind, { icon: LucideIcon; text: string }> = {
  approve: { icon: Check, text: 'text-good' },
  request_changes: { icon: Undo2, text: 'text-warn' },
  reject: { icon: X, text: 'text-bad' },
}
