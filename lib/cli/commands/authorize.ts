import { withLocalContext } from '@/lib/cli/local-context'
import { type OutputOptions, present } from '@/lib/cli/output'
import { sourceOf } from '@/lib/cli/source-of'
import { formatReference } from '@/lib/common/format'
import { authorizeAttacks } from '@/lib/operations/authorize-attacks'
import { revokeAuthorization } from '@/lib/operations/revoke-authorization'

export function authorize(
  source: string,
  options: OutputOptions & { reason: string; hours?: number },
): Promise<void> {
  return withLocalContext(async (context) => {
    const { reason, hours } = options
    const granted = await authorizeAttacks(context, {
      agent: await sourceOf(context, 'agent', source),
      reason,
      hours,
    })
    present(
      options,
      granted,
      () => `${formatReference(granted.agent)} may be attacked until ${granted.expiresAt}.`,
    )
  })
}

export function revoke(source: string, options: OutputOptions): Promise<void> {
  return withLocalContext(async (context) => {
    const revoked = await revokeAuthorization(context, {
      agent: await sourceOf(context, 'agent', source),
    })
    present(options, revoked, () => `${formatReference(revoked.agent)} may no longer be attacked.`)
  })
}
