import * as z from 'zod'
import { type Role, ROLES } from '@/lib/auth/permissions'
import { domainsOf, hasCredentials, rolesOf } from '@/lib/auth/users'
import { TrialgateError } from '@/lib/common/errors'
import type { UserRow } from '@/lib/db/database'
import { labelField } from '@/lib/suites/fields'

export const rolesField = z.array(z.enum(ROLES)).min(1, 'Give at least one role.')
export const domainsField = z.array(labelField).max(200)

export type UserEntry = {
  id: string
  email: string
  roles: Role[]
  domains: string[]
  model: string | null
  active: boolean
  /** Whether they can sign in without a link. */
  hasCredentials: boolean
}

export function userEntry(user: UserRow): UserEntry {
  const { id, email, model, active } = user
  return {
    id,
    email,
    roles: rolesOf(user),
    domains: domainsOf(user),
    model,
    active,
    hasCredentials: hasCredentials(user),
  }
}

export function checkServiceAccount(
  model: string | null | undefined,
  roles: readonly Role[],
): void {
  if (model && roles.some((role) => role !== 'reviewer')) {
    throw new TrialgateError('invalid_input', 'A service account can only have the role reviewer.')
  }
}
