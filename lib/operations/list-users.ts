import * as z from 'zod'
import { defineOperation } from './operation'
import { userEntry } from './user-entry'

export const listUsers = defineOperation({
  permission: 'administer',
  input: z.object({}),

  async handler({ database: { read } }) {
    const users = await read.user.findMany({ orderBy: [{ active: 'desc' }, { email: 'asc' }] })
    return { users: users.map(userEntry) }
  },
})
