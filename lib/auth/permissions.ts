import { TrialgateError } from '@/lib/common/errors'

export const ROLES = ['admin', 'researcher', 'reviewer'] as const
export const PERMISSIONS = [
  'read',
  'run',
  'register',
  'authorize',
  'approve',
  'administer',
] as const

export type Role = (typeof ROLES)[number]
export type Permission = (typeof PERMISSIONS)[number]

/** An `id` never changes, so store that to know who did something. A `name` is for showing. */
export type Actor =
  /** The command line. Whoever can open the database has an admin's rights anyway. */
  | { kind: 'local'; id: string; name: string }
  | {
      kind: 'user'
      id: string
      name: string
      roles: readonly Role[]
      /** The domains that they review, in lower case. */
      domains: readonly string[]
      /** The model's name, when this is the service account of a reviewing model. */
      model: string | null
      /** What the token that they called with is limited to. Null in a browser session. */
      scopes: readonly Permission[] | null
      /** Whether they can sign in again without a link. */
      hasCredentials: boolean
      /** False just after a sign-in link, which is how a forgotten password is replaced. */
      mustConfirmPassword: boolean
    }

export type UserActor = Extract<Actor, { kind: 'user' }>

export const LOCAL_ACTOR: Actor = { kind: 'local', id: 'local', name: 'command line' }

const GRANTS: Record<Role, readonly Permission[]> = {
  admin: ['read', 'run', 'register', 'authorize', 'administer'],
  researcher: ['read', 'run', 'register', 'authorize'],
  reviewer: ['read', 'approve'],
}

export function grantedTo(roles: readonly Role[]): Permission[] {
  return PERMISSIONS.filter((permission) => roles.some((role) => GRANTS[role].includes(permission)))
}

/** Why `actor` lacks `permission`, as the start of a sentence, or null when they have it. */
function lack(actor: Actor, permission: Permission): string | null {
  if (!grantedTo(actor.kind === 'local' ? ['admin'] : actor.roles).includes(permission)) {
    const roles = ROLES.filter((role) => GRANTS[role].includes(permission))
    return `You need the role ${roles.join(' or ')}`
  }

  const outOfScope = actor.kind === 'user' && actor.scopes?.includes(permission) === false
  return outOfScope ? `This token needs the scope ${permission}` : null
}

export function can(actor: Actor, permission: Permission): boolean {
  return lack(actor, permission) === null
}

export function demand(actor: Actor, permission: Permission, what = 'do this'): void {
  const lacking = lack(actor, permission)
  if (lacking !== null) throw new TrialgateError('forbidden', `${lacking} to ${what}.`)
}
