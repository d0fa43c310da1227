// Runs before "npm start" and "npm test": installs and builds whatever is missing or out of date.
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { fromRoot, ROOT, run } from './project.mjs'

/** @param {string} file @returns {Record<string, { version?: string, optional?: boolean }>} */
function packagesIn(file) {
  return existsSync(fromRoot(file)) ? JSON.parse(readFileSync(fromRoot(file), 'utf8')).packages : {}
}

function isInstalled() {
  const installed = packagesIn('node_modules/.package-lock.json')
  return Object.entries(packagesIn('package-lock.json')).every(
    ([place, { version, optional }]) =>
      place === '' || optional || installed[place]?.version === version,
  )
}

/** It does not after an install without scripts, or a switch to another major version of Node. */
function sqliteLoads() {
  const probe = "new (require('better-sqlite3'))(':memory:').close()"
  return (
    spawnSync(process.execPath, ['--input-type=commonjs', '-e', probe], { cwd: ROOT }).status === 0
  )
}

/** @param {string[]} args */
function npm(...args) {
  run(process.execPath, [String(process.env.npm_execpath), ...args])
}

if (!isInstalled()) {
  console.error('Installing and building. The first time takes a few minutes.')
  npm('ci', '--include=dev', '--no-audit', '--no-fund')
}
if (!sqliteLoads()) npm('rebuild', 'better-sqlite3')

await import('./build.mjs')
