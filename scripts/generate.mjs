// Writes lib/db/generated: a Prisma client for each database, and the migrations as a module.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { fromRoot, run } from './project.mjs'

export const DIALECTS = /** @type {const} */ (['sqlite', 'postgresql'])

/** @param {string} schema @param {string} dialect */
export function schemaFor(schema, dialect) {
  return schema
    .replace('provider = "sqlite"', `provider = "${dialect}"`)
    .replace('"./client"', `"./${dialect}"`)
}

export function readSchema() {
  const files = readdirSync(fromRoot('prisma/schema')).toSorted()
  return files.map((file) => readFileSync(fromRoot('prisma/schema', file), 'utf8')).join('\n')
}

export function listMigrations() {
  return readdirSync(fromRoot('prisma/migrations')).toSorted()
}

export function generate() {
  const folder = fromRoot('lib/db/generated')
  const schema = readSchema()
  rmSync(folder, { recursive: true, force: true })
  mkdirSync(folder, { recursive: true })

  for (const dialect of DIALECTS) {
    const file = `${folder}/${dialect}.prisma`
    writeFileSync(file, schemaFor(schema, dialect))

    // Prisma would download a schema engine that `generate` never runs, so any path will do.
    run(
      process.execPath,
      ['node_modules/prisma/build/index.js', 'generate', '--no-hints', '--schema', file],
      {
        PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
        CHECKPOINT_DISABLE: '1',
      },
    )
  }

  const migrations = listMigrations().map((name) => {
    const scripts = DIALECTS.map((dialect) => [
      dialect,
      readFileSync(fromRoot('prisma/migrations', name, `${dialect}.sql`), 'utf8'),
    ])
    return { name, ...Object.fromEntries(scripts) }
  })
  writeFileSync(
    `${folder}/migrations.ts`,
    `export const MIGRATIONS = ${JSON.stringify(migrations)}\n`,
  )
}
