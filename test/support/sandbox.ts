import { spawn } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { type Handler, startLoopback } from './loopback'

const BIN = fileURLToPath(new URL('../../bin/trialgate.js', import.meta.url))

/** With TEST_DATABASE_URL set, each sandbox gets a PostgreSQL schema of its own. */
function freshDatabaseUrl() {
  if (!process.env.TEST_DATABASE_URL) return undefined

  const url = new URL(process.env.TEST_DATABASE_URL)
  url.searchParams.set('schema', `test_${randomBytes(6).toString('hex')}`)
  return url.href
}

export async function until<Value>(check: () => Value | Promise<Value>) {
  for (const deadline = Date.now() + 45_000; Date.now() < deadline; await sleep(20)) {
    const value = await check()
    if (value) return value
  }
  throw new Error(`Gave up waiting for ${check.toString()}`)
}

/** A folder with its own data, in which the built command line runs as a user would run it. */
export function createSandbox() {
  const folder = mkdtempSync(path.join(tmpdir(), 'trialgate-'))
  const location = { home: path.join(folder, 'data'), url: freshDatabaseUrl() }
  const cleanUps: (() => unknown)[] = [() => rmSync(folder, { recursive: true, force: true })]
  const env: NodeJS.ProcessEnv = {
    PATH: process.env.PATH,
    TRIALGATE_HOME: location.home,
    DATABASE_URL: location.url,
  }

  function start(...args: string[]) {
    const child = spawn(process.execPath, [BIN, ...args], { cwd: folder, env })
    const output = { stdout: '', stderr: '' }
    child.stdout.setEncoding('utf8').on('data', (chunk) => (output.stdout += chunk))
    child.stderr.setEncoding('utf8').on('data', (chunk) => (output.stderr += chunk))

    const ended = once(child, 'close').then(([code]) => ({ code, ...output }))
    cleanUps.push(() => (child.kill('SIGKILL'), ended))
    return { child, output, ended }
  }

  return {
    folder,
    location,
    env,
    start,
    cli: (...args: string[]) => start(...args).ended,
    onCleanUp: (cleanUp: () => unknown) => cleanUps.push(cleanUp),

    async json(...args: string[]) {
      const { stdout, stderr } = await start(...args, '--json').ended
      if (stdout === '') throw new Error(stderr)
      return JSON.parse(stdout)
    },

    write(name: string, content: string | Uint8Array | object) {
      const file = path.join(folder, name)
      const isRaw = typeof content === 'string' || content instanceof Uint8Array
      writeFileSync(file, isRaw ? content : JSON.stringify(content, null, 2))
      return file
    },

    async model(handler: Handler) {
      const server = await startLoopback(handler)
      cleanUps.push(() => server.close())
      return server
    },

    async serve(...args: string[]) {
      const server = start('serve', '--port', '0', '--json', ...args)
      await until(() => server.output.stdout.endsWith('}\n') || server.child.exitCode !== null)
      if (server.child.exitCode !== null) throw new Error(server.output.stderr)

      return {
        ...server,
        ...(JSON.parse(server.output.stdout) as { url: string; signInUrl: string }),
      }
    },

    async cleanUp() {
      for (const cleanUp of cleanUps.toReversed()) await cleanUp()
    },
  }
}

export type Sandbox = ReturnType<typeof createSandbox>
