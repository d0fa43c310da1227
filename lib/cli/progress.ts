import { formatCount, formatDuration, formatUsd } from '@/lib/common/format'
import { log } from '@/lib/common/log'
import type { Progress } from '@/lib/engine/run-writer'

const LOG_EVERY_MS = 5000
const CLEAR_LINE = '\r\u001b[2K'

function describeProgress({ summary: { trials, missing, usage }, secondsLeft }: Progress): string {
  return [
    `${formatCount(trials.expected - missing)} of ${formatCount(trials.expected)} trials`,
    trials.failed > 0 && `${formatCount(trials.failed)} failed`,
    trials.errored > 0 && `${formatCount(trials.errored)} errored`,
    usage.costUsd && formatUsd(usage.costUsd),
    secondsLeft && `about ${formatDuration(secondsLeft * 1000)} left`,
  ]
    .filter(Boolean)
    .join(', ')
}

/** Shows progress on standard error: one live line in a terminal, else a line now and then. */
export function createProgressDisplay(): {
  update: (progress: Progress) => void
  clear: () => void
} {
  const { stderr } = process
  let loggedAt = performance.now() - LOG_EVERY_MS + 1000

  return {
    update(progress) {
      if (stderr.isTTY) {
        stderr.write(CLEAR_LINE + describeProgress(progress).slice(0, (stderr.columns || 80) - 1))
      } else if (performance.now() - loggedAt >= LOG_EVERY_MS) {
        loggedAt = performance.now()
        log(describeProgress(progress))
      }
    },
    clear() {
      if (stderr.isTTY) stderr.write(CLEAR_LINE)
    },
  }
}
