import * as z from 'zod'
import { demand } from '@/lib/auth/permissions'
import { scopesOf } from '@/lib/auth/tokens'
import { emailField, findUser } from '@/lib/auth/users'
import { defineOperation } from './operation'

/** The tokens that still work, from the newest: one user's, or without `email` everyone's. */
export const listTokens = defineOperation({
  permission: 'read',
  input: z.object({ email: emailField.optional() }),

  async handler({ database: { read }, actor }, { email }) {
    if (email !== actor.name) demand(actor, 'administer', "see other people's tokens")

    const owner = email === undefined ? undefined : await findUser(read, email)
    const rows = await read.apiToken.findMany({
      where: { userId: owner?.id, revokedAt: null, expiresAt: { gt: new Date() } },
      include: { user: true },
      orderBy: [{ createdAt: 'desc' }, { id: 'asc' }],
    })

    const tokens = rows.map((row) => ({
      id: row.id,
      email: row.user.email,
      name: row.name,
      scopes: scopesOf(row),
      createdAt: row.createdAt.toISOString(),
      expiresAt: row.expiresAt.toISOString(),
    }))
    return { tokens }
  },
})
