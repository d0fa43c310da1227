import { formatCount, formatPercent } from '@/lib/common/format'
import type { RunRelease, VerdictKind } from './release-state'

/** The words for a release, shared by the terminal, the webhook and the screens. */

export const RELEASE_LABELS: Record<RunRelease['state'], string> = {
  awaiting_review: 'Awaiting review',
  changes_requested: 'Changes requested',
  rejected: 'Rejected',
  blocked: 'Release blocked',
  ready: 'Ready',
  superseded: 'Superseded',
}

/** What a reviewer did, to follow their name. */
export const VERDICT_DEEDS: Record<VerdictKind | 'withdraw', string> = {
  approve: 'approved',
  request_changes: 'requested changes',
  reject: 'rejected',
  withdraw: 'withdrew their verdict',
}

const MOST_NAMED = 6

/** "a, b, c and 4 more", without repeats. */
export function listed(names: readonly string[]): string {
  const distinct = [...new Set(names)]
  const more = distinct.length - MOST_NAMED
  const shown = more > 0 ? [...distinct.slice(0, MOST_NAMED), `${more} more`] : distinct

  return new Intl.ListFormat('en-GB').format(shown)
}

export function describeApprovalRate(counts: { approvals: number; verdicts: number }): string {
  const { approvals, verdicts } = counts
  if (verdicts === 0) return 'no verdicts'

  return `${formatCount(approvals)} of ${formatCount(verdicts)} (${formatPercent(approvals / verdicts)})`
}
