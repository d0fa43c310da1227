import { readFile, stat } from 'node:fs/promises'
import path from 'node:path'
import { messageOf, systemCodeOf, TrialgateError } from '@/lib/common/errors'
import { describeOversize, LIMITS } from '@/lib/common/limits'

export type TextFile = { name: string; text: string }

/** A suite or agent file, with access to the files that it names. */
export type FileSource = {
  main(): Promise<TextFile>
  beside(reference: string): Promise<TextFile>
  /** Where the file lies. An upload lies nowhere. */
  folder?: string
  /** Throws unless code from this source may be run. */
  permitCode(): void
}

export type Upload = { name: string; bytes: Uint8Array }

function refuseOversize(name: string, bytes: number): void {
  if (bytes > LIMITS.fileBytes) throw new TrialgateError('over_limit', describeOversize(name))
}

function decode({ name, bytes }: Upload): TextFile {
  refuseOversize(name, bytes.length)

  try {
    return { name, text: new TextDecoder('utf-8', { fatal: true }).decode(bytes) }
  } catch {
    throw new TrialgateError(
      'invalid_input',
      `${name}: This is not UTF-8 text. Save it again with the encoding UTF-8 ` +
        '(in Excel: Save As, "CSV UTF-8").',
    )
  }
}

async function readFromDisk(name: string): Promise<TextFile> {
  try {
    const entry = await stat(name)
    if (!entry.isFile()) throw new TrialgateError('invalid_input', `${name}: This is not a file.`)

    refuseOversize(name, entry.size)
    return decode({ name, bytes: await readFile(name) })
  } catch (error) {
    if (error instanceof TrialgateError) throw error
    throw systemCodeOf(error) === 'ENOENT'
      ? new TrialgateError('not_found', `${name}: There is no such file. Check the path.`)
      : new TrialgateError('invalid_input', `${name}: It cannot be read (${messageOf(error)}).`)
  }
}

export function diskSource(file: string): FileSource {
  return {
    folder: path.resolve(path.dirname(file)),
    // Whoever may read the server's files may run code on it.
    permitCode: () => {},
    main: () => readFromDisk(file),
    beside: (reference) =>
      readFromDisk(
        path.isAbsolute(reference) ? reference : path.join(path.dirname(file), reference),
      ),
  }
}

/** A program runs in the folder of the file that names it, or in its `cwd` from there. */
export function placeProgram<Placed extends { cwd?: string }>(
  program: Placed,
  { folder }: FileSource,
): Placed {
  return folder ? { ...program, cwd: path.resolve(folder, program.cwd ?? '.') } : program
}

function refuseCode(): never {
  throw new TrialgateError('forbidden', 'This upload cannot name a world file.')
}

/** An upload can name only what was uploaded with it, and so never a file on the server. */
export function uploadSource(
  main: Upload,
  companions: readonly Upload[],
  permitCode: () => void = refuseCode,
): FileSource {
  return {
    permitCode,
    main: async () => decode(main),
    beside: async (reference) => {
      const wanted = path.win32.basename(reference)
      const [companion, namesake] = companions.filter(({ name }) => name === wanted)
      if (namesake) {
        const message = `${main.name}: Two of its files are named ${wanted}. An upload has no folders, so rename one.`
        throw new TrialgateError('invalid_input', message)
      }
      if (companion) return decode(companion)

      const message = `${main.name}: It needs ${wanted}. Upload that file with it.`
      throw new TrialgateError('not_found', message)
    },
  }
}
