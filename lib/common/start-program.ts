import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process'
import { once } from 'node:events'
import { accessSync, constants, existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import path from 'node:path'
import { messageOf } from './errors'

export type StartedProgram = {
  child: ChildProcessWithoutNullStreams
  /** Resolves once it has ended and its output has been read. */
  ended: Promise<void>
  /** Ends it, and every process that it started. */
  kill: () => void
  /** How it ended, with the last of its standard error, to follow its name in a sentence. */
  describeEnd: () => string
}

const KEPT_ERROR_LENGTH = 400

/** A process that left the group may hold the pipes open for ever. */
const LINGER_MS = 1000

const running = new Set<() => void>()
process.on('exit', () => running.forEach((kill) => kill()))

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK)
    return statSync(file).isFile()
  } catch {
    return false
  }
}

/** Node would search the child's own PATH, and the child may have none. */
function locate(program: string, cwd: string): string {
  if (program.includes('/')) return path.resolve(cwd, program)

  const folders = (process.env.PATH ?? '').split(path.delimiter).filter(Boolean)
  const found = folders.map((folder) => path.resolve(folder, program)).find(isExecutable)
  if (found === undefined) throw new Error("It is not on Trialgate's PATH.")
  return found
}

/** Finds, on Linux, even those that moved to a process group of their own. */
function descendantsOf(pid: number): number[] {
  try {
    return readdirSync(`/proc/${pid}/task`)
      .flatMap(
        (task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').match(/\d+/g) ?? [],
      )
      .flatMap((child) => [Number(child), ...descendantsOf(Number(child))])
  } catch {
    return []
  }
}

function killGroupOf(pid: number): void {
  try {
    process.kill(-pid, 'SIGKILL')
  } catch {
    // It leads no group, or the group has ended.
  }
}

function supervise(child: ChildProcessWithoutNullStreams, pid: number): StartedProgram {
  let errorText = ''
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    errorText = (errorText + text).slice(-10 * KEPT_ERROR_LENGTH)
  })
  // It need not read its input.
  child.stdin.on('error', () => {})

  const kill = (): void => {
    if (running.has(kill)) [pid, ...descendantsOf(pid)].forEach(killGroupOf)
  }
  running.add(kill)

  child.once('exit', () => {
    running.delete(kill)
    killGroupOf(pid)
    const timer = setTimeout(
      () => [child.stdout, child.stderr].map((pipe) => pipe.destroy()),
      LINGER_MS,
    )
    child.once('close', () => clearTimeout(timer))
  })

  return {
    child,
    kill,
    ended: new Promise((resolve) => child.once('close', () => resolve())),
    describeEnd() {
      const how = child.signalCode
        ? `was ended by ${child.signalCode}`
        : `exited with code ${child.exitCode}`
      // Cut at a space: half of a key would get past the scrubber.
      const whole = errorText.trim()
      const last =
        whole.length > KEPT_ERROR_LENGTH
          ? whole.slice(-KEPT_ERROR_LENGTH).replace(/^\S*/, '…')
          : whole
      return last === '' ? `${how}.` : `${how}: ${last}`
    },
  }
}

/** Starts a program with no shell, in a process group of its own, with only the variables named. */
export async function startProgram({
  command: [program = '', ...args],
  env = [],
  cwd = '.',
}: {
  command: readonly string[]
  env?: readonly string[]
  cwd?: string
}): Promise<StartedProgram> {
  try {
    if (!existsSync(/* turbopackIgnore: true */ cwd)) throw new Error(`There is no folder ${cwd}.`)

    const variables = Object.fromEntries(env.map((name) => [name, process.env[name]]))
    const options = { cwd, env: variables as NodeJS.ProcessEnv, detached: true }
    const child = spawn(/* turbopackIgnore: true */ locate(program, cwd), args, options)
    if (child.pid === undefined) throw (await once(child, 'error'))[0]

    return supervise(child, child.pid)
  } catch (error) {
    throw new Error(`The command ${program} could not be started. ${messageOf(error)}`, {
      cause: error,
    })
  }
}
