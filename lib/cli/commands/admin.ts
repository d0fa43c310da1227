import type { Role } from '@/lib/auth/permissions'
import { LINK_HOURS } from '@/lib/auth/sign-in-links'
import { withLocalContext } from '@/lib/cli/local-context'
import { type OutputOptions, present } from '@/lib/cli/output'
import { readDashboardUrl } from '@/lib/db/settings'
import { addUser } from '@/lib/operations/add-user'
import { allowOrigin } from '@/lib/operations/allow-origin'
import { createSignInLink } from '@/lib/operations/create-sign-in-link'

export function allow(origin: string, options: OutputOptions & { undo?: boolean }): Promise<void> {
  return withLocalContext(async (context) => {
    const result = await allowOrigin(context, { origin, allowed: !options.undo })
    present(
      options,
      result,
      () => `${result.origin} is ${result.allowed ? 'on' : 'off'} the allowlist.`,
    )
  })
}

export function userAdd(
  email: string,
  options: OutputOptions & { role: Role[]; domain?: string[] },
): Promise<void> {
  return withLocalContext(async (context) => {
    const user = await addUser(context, { email, roles: options.role, domains: options.domain })
    present(
      options,
      user,
      () => `Added ${user.email}. To let them in: trialgate user link ${user.email}`,
    )
  })
}

export function userLink(email: string, options: OutputOptions): Promise<void> {
  return withLocalContext(async (context) => {
    const link = await createSignInLink(context, { email })
    const url = (await readDashboardUrl(context.database.read)) + link.path
    present(
      options,
      link,
      () => `This link signs them in once, within ${LINK_HOURS} hours:\n${url}`,
    )
  })
}
