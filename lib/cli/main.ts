import { setFlagsFromString } from 'node:v8'
import { CommanderError } from 'commander'
import { systemCodeOf } from '@/lib/common/errors'
import { logError } from '@/lib/common/log'
import { EXIT } from './exit-codes'
import { createProgram } from './program'

// Prisma's query compiler is WebAssembly. V8 would spend 100 MB and a third of a second optimising
// it, though its plans are cached and it hardly runs.
setFlagsFromString('--liftoff-only')
// On a large machine V8 lets the heap grow fourfold between collections. This costs no measurable time.
setFlagsFromString('--heap-growing-percent=50')

// The libraries are bundled, so their deprecation notices are nothing that a user can act on.
process.noDeprecation = true

// A reader such as `head` may leave early, which is no failure.
process.stdout.on('error', (error) => {
  if (systemCodeOf(error) !== 'EPIPE') logError(error)
  process.exit(systemCodeOf(error) === 'EPIPE' ? undefined : EXIT.failed)
})

// Losing the reader of the progress lines must not end a run.
process.stderr.on('error', () => {})

try {
  await createProgram().parseAsync()
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.usage
  } else {
    logError(error)
    process.exitCode = EXIT.failed
  }
}
