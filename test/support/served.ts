import type { Role } from '@/lib/auth/permissions'
import { addUser } from '@/lib/operations/add-user'
import { createToken } from '@/lib/operations/create-token'
import { install } from './installation'

/** An installation whose users can be given tokens. */
export async function withTokens() {
  const trialgate = await install()

  async function tokenFor(role: Role, options: object = {}, email = `${role}@example.com`) {
    await addUser(trialgate.context, {
      email,
      roles: [role],
      domains: role === 'reviewer' ? ['general'] : [],
    })
    return createToken(trialgate.context, { email, ...options })
  }

  return { ...trialgate, tokenFor }
}
