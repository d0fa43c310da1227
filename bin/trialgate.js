#!/usr/bin/env node
import { existsSync } from 'node:fs'
import module from 'node:module'

const main = new URL('../dist/cli/main.js', import.meta.url)

if (!existsSync(main)) {
  console.error('Trialgate is not built yet. Run "npm install" in its folder.')
  process.exit(1)
}

// Node 22 and later can keep compiled code between starts.
const runtime = /** @type {{ enableCompileCache?: () => void }} */ (module)
runtime.enableCompileCache?.()

await import(main.href)
