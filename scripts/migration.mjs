// npm run migration -- NAME   writes the SQL that takes both databases to prisma/schema
// npm run migration -- --check   fails if such SQL is still to be written
// PostgreSQL's SQL can only be worked out on a live server: set TEST_DATABASE_URL.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3'
import { PrismaPg } from '@prisma/adapter-pg'
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils'
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg'
import { DIALECTS, listMigrations, readSchema, schemaFor } from './generate.mjs'
import { fromRoot } from './project.mjs'

const [name] = process.argv.slice(2)
const connectionString = process.env.TEST_DATABASE_URL
if (!name || !connectionString) {
  console.error('Usage: TEST_DATABASE_URL=postgresql://… npm run migration -- NAME|--check')
  process.exit(2)
}

const wasm = readFileSync(fromRoot('node_modules/@prisma/schema-engine-wasm/schema_engine_bg.wasm'))
const glue = /** @type {any} */ (bindings)
const { instance } = await WebAssembly.instantiate(wasm, { './schema_engine_bg.js': glue })
const engineExports = /** @type {any} */ (instance.exports)
glue.__wbg_set_wasm(engineExports)
engineExports.__wbindgen_start()

const schema = readSchema()
const last = listMigrations().at(-1)
const previous = last && readFileSync(fromRoot('prisma/migrations', last, 'schema.prisma'), 'utf8')

/** @param {(typeof DIALECTS)[number]} dialect @returns {Promise<string | null>} */
async function sqlFor(dialect) {
  /** @param {string} text */
  const side = (text) => ({
    tag: 'schemaDatamodel',
    files: [{ path: 'schema.prisma', content: schemaFor(text, dialect) }],
  })
  const adapter =
    dialect === 'sqlite'
      ? new PrismaBetterSqlite3({ url: ':memory:' })
      : new PrismaPg({ connectionString })
  const engine = await glue.SchemaEngine.new(
    { datamodels: [['schema.prisma', schemaFor(schema, dialect)]] },
    () => {},
    bindMigrationAwareSqlAdapterFactory(adapter),
  )

  const { exitCode, stdout } = await engine.diff({
    from: previous ? side(previous) : { tag: 'empty' },
    to: side(schema),
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  })
  // Tables go in whichever PostgreSQL schema the connection selects.
  return exitCode === 0
    ? null
    : stdout.replace(/-- CreateSchema\n.*\n+/, '').replaceAll('"public".', '')
}

const scripts = []
for (const dialect of DIALECTS) scripts.push({ dialect, sql: await sqlFor(dialect) })
const changed = scripts.some(({ sql }) => sql !== null)

if (name === '--check' || !changed) {
  console.error(
    changed ? 'The schema has changed. Write a migration.' : 'The migrations match the schema.',
  )
  process.exit(changed ? 1 : 0)
}

const number = String(listMigrations().length + 1).padStart(4, '0')
const folder = fromRoot('prisma/migrations', `${number}-${name}`)
mkdirSync(folder)
writeFileSync(`${folder}/schema.prisma`, schema)
for (const { dialect, sql } of scripts) writeFileSync(`${folder}/${dialect}.sql`, sql ?? '')
console.error(`Wrote ${folder}. Read the SQL before you commit it.`)
process.exit(0)
