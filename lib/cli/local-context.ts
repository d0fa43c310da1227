import { LOCAL_ACTOR } from '@/lib/auth/permissions'
import { openDatabase } from '@/lib/db/open-database'
import type { Context } from '@/lib/operations/operation'

/** Opens the database for one command. */
export async function withLocalContext<Result>(
  work: (context: Context) => Promise<Result>,
): Promise<Result> {
  const database = await openDatabase()

  try {
    return await work({ database, actor: LOCAL_ACTOR, runner: 'cli' })
  } finally {
    await database.close()
  }
}
