import { CircleQuestionMark, Equal, TrendingDown, TrendingUp } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge, type Look, OUTCOME_LOOKS } from '@/components/ui/outcome'
import { VERDICT_LABELS } from '@/lib/gate/comparison-wording'
import type { Verdict } from '@/lib/stats/compare'

export const VERDICT_LOOKS: Record<Verdict, Look> = {
  better: { ...OUTCOME_LOOKS.passed, icon: TrendingUp },
  no_worse: { ...OUTCOME_LOOKS.passed, icon: Equal },
  worse: { ...OUTCOME_LOOKS.failed, icon: TrendingDown },
  inconclusive: { ...OUTCOME_LOOKS.unscored, icon: CircleQuestionMark },
}

export function VerdictBadge({ verdict }: { verdict: Verdict }): ReactNode {
  return <Badge look={VERDICT_LOOKS[verdict]}>{VERDICT_LABELS[verdict]}</Badge>
}
