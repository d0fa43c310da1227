import type { Database } from '@/lib/db/database'
import { openDatabase } from '@/lib/db/open-database'

// Next loads a module once for pages and again for routes, and they must share one write queue.
const shared = globalThis as { trialgateDatabase?: Promise<Database> }

export function getDatabase(): Promise<Database> {
  shared.trialgateDatabase ??= openDatabase().catch((error: unknown) => {
    shared.trialgateDatabase = undefined
    throw error
  })
  return shared.trialgateDatabase
}
