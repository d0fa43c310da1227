import type { Role } from '@/lib/auth/permissions'
import { actorOf, findUser } from '@/lib/auth/users'
import { addUser } from '@/lib/operations/add-user'
import type { Context } from '@/lib/operations/operation'

/** Adds NAME@example.com, and gives their context as a browser session would have it. */
export async function addPerson(context: Context, name: string, roles: Role[], more: object = {}) {
  const { email } = await addUser(context, { email: `${name}@example.com`, roles, ...more })
  return { ...context, email, actor: actorOf(await findUser(context.database.read, email)) }
}
