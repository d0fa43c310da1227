import { startProgram } from '@/lib/common/start-program'
import type { Program } from '@/lib/suites/connection-fields'
import { Breakdown, type Exchange, flooded, LONGEST_OUTPUT, parseAnswer } from './exchange'

/** How `env`, a shell or a version manager's shim says that the real program cannot be run. */
const NOT_STARTED = new Set<number | null>([126, 127])

/** Starts the command anew for each turn. */
export function commandExchange(definition: Program): Exchange {
  return async (json, signal) => {
    const startedAt = performance.now()
    const { child, ended, kill, describeEnd } = await startProgram(definition)
    const chunks: Buffer[] = []
    let flooding = false

    for (const pipe of [child.stdout, child.stderr]) {
      let size = 0
      pipe.on('data', (chunk: Buffer) => {
        flooding ||= (size += chunk.length) > LONGEST_OUTPUT
        if (flooding) kill()
        else if (pipe === child.stdout) chunks.push(chunk)
      })
    }

    signal.addEventListener('abort', kill)
    if (signal.aborted) kill()
    child.stdin.end(`${json}\n`)
    await ended
    signal.removeEventListener('abort', kill)

    signal.throwIfAborted()
    if (flooding) throw flooded()
    if (NOT_STARTED.has(child.exitCode))
      throw new Error(`The command could not be started. It ${describeEnd()}`)
    if (child.exitCode !== 0) throw new Breakdown('crash', `The agent ${describeEnd()}`)

    const text = Buffer.concat(chunks).toString().trim()
    const answer = parseAnswer(text) ?? { output: text, reported: null }
    return { ...answer, elapsedMs: performance.now() - startedAt }
  }
}
