import { demand } from '@/lib/auth/permissions'
import { TrialgateError } from '@/lib/common/errors'
import { formatReference } from '@/lib/common/format'
import { appendAudit, type AuditEntry } from '@/lib/db/audit'
import {
  CATALOG,
  findAgent,
  findSuite,
  loadCases,
  prepareAgent,
  prepareSuite,
} from '@/lib/db/catalog'
import type { AgentRow, SuiteRow, Transaction } from '@/lib/db/database'
import { loadAddedProviders } from '@/lib/db/providers'
import { diskSource, type FileSource } from '@/lib/files/file-source'
import { readAgent } from '@/lib/files/read-agent'
import { readSuite } from '@/lib/files/read-suite'
import { DIMENSIONS } from '@/lib/scoring/scorers'
import type { TestCase } from '@/lib/suites/case-schema'
import type { Suite } from '@/lib/suites/suite-schema'
import { codeOf } from '@/lib/suites/world-outline'
import { demandTrustForSuite } from './demand-trust'
import type { Source } from './inputs'
import type { Context } from './operation'

/** A suite or an agent that is ready to use. One from a file is stored only when `save` is called. */
export type Resolved<Row> = {
  row: Omit<Row, 'createdAt'>
  /** Gives the event for the caller to audit, or null when the version was stored already. */
  save: (transaction: Transaction) => Promise<AuditEntry | null>
}

const alreadyStored = async (): Promise<null> => null

export function audited<Row extends SuiteRow | AgentRow>(
  kind: 'suite' | 'agent',
  {
    row,
    save,
  }: { row: Omit<Row, 'createdAt'>; save: (transaction: Transaction) => Promise<boolean> },
): Resolved<Row> {
  const entry = {
    actor: row.createdBy,
    action: `${kind}.register`,
    subject: formatReference(row),
    details: { contentHash: row.contentHash },
  }
  return { row, save: async (transaction) => ((await save(transaction)) ? entry : null) }
}

/** Stores a suite or an agent in a write of its own. */
export async function register(
  { database }: Context,
  { row, save }: Resolved<SuiteRow | AgentRow>,
): Promise<{ id: string; name: string; version: string }> {
  await database.write(CATALOG, async (transaction) =>
    appendAudit(transaction, await save(transaction)),
  )
  return { id: row.id, name: row.name, version: row.version }
}

export function serverFile({ actor }: Context, path: string): FileSource {
  demand(actor, 'administer', 'read a file on the server')
  return diskSource(path)
}

/** Reads a suite, and refuses one that this caller may not register. */
export async function readSuiteAs(
  { database, actor }: Context,
  source: FileSource,
): Promise<Suite> {
  const added = await loadAddedProviders(database.read)
  const suite = await readSuite(source, added)
  demandTrustForSuite(actor, suite, added)

  const taken = codeOf(suite)?.scorers.find((name) => DIMENSIONS.includes(name))
  if (taken !== undefined) {
    const message = `The world's scorer "${taken}" has the name of one of Trialgate's. Rename it.`
    throw new TrialgateError('invalid_input', message)
  }
  return suite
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

  const suite = await readSuiteAs(context, serverFile(context, source.path))
  const prepared = prepareSuite(suite, { createdBy: actor.name, bundled: false })
  return { ...audited<SuiteRow>('suite', prepared), cases: async () => suite.cases }
}

export async function resolveAgent(context: Context, source: Source): Promise<Resolved<AgentRow>> {
  const { database, actor } = context
  if (typeof source === 'string') {
    return { row: await findAgent(database.read, source), save: alreadyStored }
  }

  const file = serverFile(context, source.path)
  const definition = await readAgent(file, await loadAddedProviders(database.read))
  return audited('agent', prepareAgent(definition, { createdBy: actor.name, bundled: false }))
}
