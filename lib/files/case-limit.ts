import { TrialgateError } from '@/lib/common/errors'
import { formatCount } from '@/lib/common/format'
import { LIMITS } from '@/lib/common/limits'

export function refuseTooManyCases(file: string, count: number): void {
  if (count <= LIMITS.casesPerSuite) return

  throw new TrialgateError(
    'over_limit',
    `${file}: A suite can have at most ${formatCount(LIMITS.casesPerSuite)} cases. Split it up.`,
  )
}
