import { LINK_HOURS } from '@/lib/auth/lifetimes'
import type { Permission, Role } from '@/lib/auth/permissions'
import { withLocalContext } from '@/lib/cli/local-context'
import { columns, type OutputOptions, present } from '@/lib/cli/output'
import { log } from '@/lib/common/log'
import { readDashboardUrl } from '@/lib/db/settings'
import { addUser } from '@/lib/operations/add-user'
import { createSignInLink } from '@/lib/operations/create-sign-in-link'
import { createToken } from '@/lib/operations/create-token'
import { listTokens } from '@/lib/operations/list-tokens'
import { listUsers } from '@/lib/operations/list-users'
import { revokeToken } from '@/lib/operations/revoke-token'
import { updateUser } from '@/lib/operations/update-user'
import type { UserEntry } from '@/lib/operations/user-entry'

const dayOf = (time: string): string => time.slice(0, 10)

function describeUsers(users: readonly UserEntry[]): string {
  if (users.length === 0) return 'There are no users. Add one with "trialgate user add".'

  return columns([
    ['USER', 'ROLES', 'DOMAINS', 'MODEL', 'STATUS'],
    ...users.map(({ email, roles, domains, model, active }) => [
      email,
      roles.join(', '),
      domains.join(', '),
      model ?? '',
      active ? 'active' : 'deactivated',
    ]),
  ])
}

export async function userAdd(
  email: string,
  options: OutputOptions & { role: Role[]; domain?: string[]; model?: string },
): Promise<void> {
  const { role: roles, domain: domains, model } = options
  const user = await withLocalContext((context) =>
    addUser(context, { email, roles, domains, model }),
  )

  present(options, user, () =>
    user.model === null
      ? `Added ${user.email}. To let them in: trialgate user link ${user.email}`
      : `Added ${user.email}. To give it a token: trialgate token create ${user.email}`,
  )
}

export async function userList(options: OutputOptions): Promise<void> {
  present(options, await withLocalContext((context) => listUsers(context, {})), ({ users }) =>
    describeUsers(users),
  )
}

export async function userSet(
  email: string,
  options: OutputOptions & { role?: Role[]; domain?: string[]; domains: boolean; active?: boolean },
): Promise<void> {
  const { role: roles, domain, active } = options
  const domains = options.domains ? domain : []
  const user = await withLocalContext((context) =>
    updateUser(context, { email, roles, domains, active }),
  )
  present(options, user, () => describeUsers([user]))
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

export async function tokenCreate(
  email: string,
  options: OutputOptions & { name?: string; scope?: Permission[]; days?: number },
): Promise<void> {
  const { name, scope: scopes, days } = options
  const created = await withLocalContext((context) =>
    createToken(context, { email, name, scopes, days }),
  )

  // The token is alone on standard output, so that a shell can capture it.
  if (!options.json)
    log(
      `Copy this token now, as it is not shown again. It may ${created.scopes.join(', ')} until ${dayOf(created.expiresAt)}.`,
    )
  present(options, created, () => created.token)
}

export async function tokenList(email: string | undefined, options: OutputOptions): Promise<void> {
  present(
    options,
    await withLocalContext((context) => listTokens(context, { email })),
    ({ tokens }) =>
      tokens.length === 0
        ? 'There are no tokens. Make one with "trialgate token create".'
        : columns([
            ['ID', 'USER', 'NAME', 'SCOPES', 'EXPIRES'],
            ...tokens.map((token) => [
              token.id,
              token.email,
              token.name,
              token.scopes.join(', '),
              dayOf(token.expiresAt),
            ]),
          ]),
  )
}

export async function tokenRevoke(tokenId: string, options: OutputOptions): Promise<void> {
  const revoked = await withLocalContext((context) => revokeToken(context, { tokenId }))
  present(options, revoked, () => `${revoked.id} of ${revoked.email} no longer works.`)
}
