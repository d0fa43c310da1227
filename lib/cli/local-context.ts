import { LOCAL_ACTOR } from '@/lib/auth/permissions'
import { openDatabase } from '@/lib/db/open-database'
import type { Context } from '@/lib/operations/operation'

/** Opens the database for one command. With `--server`, its operations go to that server instead. */
export async function withLocalContext<Result>(
  work: (context: Context) => Promise<Result>,
): Promise<Result> {
  const server = process.env.TRIALGATE_SERVER
  if (server) return (await import('./remote-context')).withRemoteContext(server, work)

  const database = await openDatabase()

  try {
    return await work({ database, actor: LOCAL_ACTOR, runner: 'cli' })
  } finally {
    await database.close()
  }
}
