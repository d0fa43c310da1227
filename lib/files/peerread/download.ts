import { randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises'
import path from 'node:path'
import * as z from 'zod'
import { TrialgateError } from '@/lib/common/errors'
import { parseArguments } from '@/lib/trace/tool-arguments'
import type { ListFolder } from './collection'
import { filesOf, type PaperPlace, readParsedPdf } from './read-paper'

/** Null where the server has no such file. */
export type Get = (url: string) => Promise<Buffer | null>

export type Remote = { listings: string; files: string; get: Get }

const PARALLEL_PAPERS = 6

const listingSchema = z.object({ tree: z.array(z.object({ path: z.string() })) })

/** A file is there whole or not at all, so a download can stop at any moment. */
async function keep(file: string, content: Buffer | string): Promise<void> {
  const partial = `${file}.${randomUUID()}.partial`
  await mkdir(path.dirname(file), { recursive: true, mode: 0o700 })
  await writeFile(partial, content)
  await rename(partial, file)
}

function unexpected(url: string): TrialgateError {
  return new TrialgateError('invalid_input', `${url} did not answer with PeerRead's JSON.`)
}

/** Each listing is asked for once, since GitHub allows few such requests. */
export function listRemotely(root: string, { listings, get }: Remote): ListFolder {
  return async (folder) => {
    const file = path.join(root, `${folder}.listing`)
    if (existsSync(file)) return JSON.parse(await readFile(file, 'utf8'))

    const url = `${listings}/git/trees/master:${folder}`
    const body = await get(url)
    if (body === null) return []

    const names = listingSchema
      .safeParse(parseArguments(body.toString()))
      .data?.tree.map((entry) => entry.path)
    if (!names) throw unexpected(url)
    await keep(file, JSON.stringify(names))
    return names
  }
}

/** The reviews come last, so that their file marks a paper as done. */
async function downloadPaper(root: string, place: PaperPlace, remote: Remote): Promise<void> {
  const files = filesOf(place)

  async function fetchFile(file: string): Promise<boolean> {
    if (existsSync(path.join(root, file))) return true

    const url = `${remote.files}/master/${file}`
    const body = await remote.get(url)
    if (body === null) return false
    // A proxy's error page must not be kept as if it were the file.
    if (file.endsWith('.json') && !/^\s*\{/.test(body.toString('utf8', 0, 100)))
      throw unexpected(url)
    await keep(path.join(root, file), body)
    return true
  }

  const parsed =
    (await fetchFile(files.parsed)) &&
    (await readParsedPdf(path.join(root, files.parsed)).catch(() => null))

  if (!parsed || parsed.text === '') {
    // A PDF that is too large to take leaves the abstract.
    await fetchFile(files.pdf).catch((error: unknown) => {
      if (!(error instanceof TrialgateError && error.code === 'over_limit')) throw error
    })
  }
  if (!(await fetchFile(files.reviews))) {
    throw new TrialgateError(
      'not_found',
      `${files.reviews} is listed, but the server does not have it.`,
    )
  }
}

/** Downloads missing papers for about `forMs`, and says how many are still missing. */
export async function downloadSome(
  root: string,
  places: readonly PaperPlace[],
  remote: Remote,
  forMs: number,
): Promise<number> {
  const missing = places.filter((place) => !existsSync(path.join(root, filesOf(place).reviews)))
  const deadline = performance.now() + forMs

  do {
    const batch = missing.splice(0, PARALLEL_PAPERS)
    const results = await Promise.allSettled(
      batch.map((place) => downloadPaper(root, place, remote)),
    )
    for (const result of results) if (result.status === 'rejected') throw result.reason
  } while (missing.length > 0 && performance.now() < deadline)

  return missing.length
}
