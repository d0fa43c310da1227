import { demand } from '@/lib/auth/permissions'
import { findAgent, findSuite, loadCases, prepareAgent, prepareSuite } from '@/lib/db/catalog'
import type { AgentRow, SuiteRow, Transaction } from '@/lib/db/database'
import { diskSource, type FileSource } from '@/lib/files/file-source'
import { readAgent } from '@/lib/files/read-agent'
import { readSuite } from '@/lib/files/read-suite'
import type { TestCase } from '@/lib/suites/case-schema'
import type { Source } from './inputs'
import type { Context } from './operation'

/** A suite or an agent that is ready to use. One from a file is stored only when `save` is called. */
export type Resolved<Row> = {
  row: Omit<Row, 'createdAt'>
  save: (transaction: Transaction) => Promise<void>
}

const alreadyStored = async (): Promise<void> => {}

export function serverFile({ actor }: Context, path: string): FileSource {
  demand(actor, 'administer', 'read a file on the server')
  return diskSource(path)
}

export async function resolveSuite(
  context: Context,
  source: Source,
): Promise<Resolved<SuiteRow> & { cases: () => Promise<TestCase[]> }> {
  const { database, actor } = context

  if (typeof source === 'string') {
    const row = await findSuite(database.read, source)
    return { row, save: alreadyStored, cases: () => loadCases(database.read, row) }
  }

  const suite = await readSuite(serverFile(context, source.path))
  const prepared = prepareSuite(suite, { createdBy: actor.name, bundled: false })
  return { ...prepared, cases: async () => suite.cases }
}

export async function resolveAgent(context: Context, source: Source): Promise<Resolved<AgentRow>> {
  const { database, actor } = context
  if (typeof source === 'string') {
    return { row: await findAgent(database.read, source), save: alreadyStored }
  }

  const definition = await readAgent(serverFile(context, source.path))
  return prepareAgent(definition, { createdBy: actor.name, bundled: false })
}
