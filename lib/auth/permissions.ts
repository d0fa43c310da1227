import { TrialgateError } from '@/lib/common/errors'

export const ROLES = ['admin', 'researcher', 'reviewer'] as const

export type Role = (typeof ROLES)[number]
export type Permission = 'read' | 'run' | 'register' | 'administer'

export type Actor =
  /** The command line. Whoever can open the database has an admin's rights anyway. */
  | { kind: 'local'; name: string }
  | {
      kind: 'user'
      id: string
      name: string
      roles: readonly Role[]
      hasPassword: boolean
      /** False just after a sign-in link, which is how a forgotten password is replaced. */
      mustConfirmPassword: boolean
    }

export type UserActor = Extract<Actor, { kind: 'user' }>

const GRANTS: Record<Role, readonly Permission[]> = {
  admin: ['read', 'run', 'register', 'administer'],
  researcher: ['read', 'run', 'register'],
  reviewer: ['read'],
}

export function can(actor: Actor, permission: Permission): boolean {
  const roles = actor.kind === 'local' ? (['admin'] as const) : actor.roles
  return roles.some((role) => GRANTS[role].includes(permission))
}

export function demand(actor: Actor, permission: Permission, what = 'do this'): void {
  if (can(actor, permission)) return

  const roles = ROLES.filter((role) => GRANTS[role].includes(permission)).join(' or ')
  throw new TrialgateError('forbidden', `You need the role ${roles} to ${what}.`)
}
