import { existsSync } from 'node:fs'
import { readdir } from 'node:fs/promises'
import path from 'node:path'
import { TrialgateError } from '@/lib/common/errors'
import type { CaseInput } from '@/lib/suites/case-schema'
import { type PaperPlace, readCase } from './read-paper'

export type Selection = { sections: readonly string[]; splits: readonly string[]; limit: number }

/** The names of the files in a folder such as `data/acl_2017/dev/reviews`. */
export type ListFolder = (folder: string) => Promise<string[]>

export function listOnDisk(root: string): ListFolder {
  return async (folder) => {
    const whole = path.join(root, folder)
    return existsSync(whole) ? readdir(whole) : []
  }
}

/** The first papers of each section, by split and then by id. */
export async function choosePapers(
  { sections, splits, limit }: Selection,
  list: ListFolder,
): Promise<PaperPlace[]> {
  const chosen: PaperPlace[][] = []

  for (const section of new Set(sections)) {
    const places = new Map<string, PaperPlace>()

    for (const split of splits) {
      // An id becomes part of a path and of a URL.
      const ids = (await list(`data/${section}/${split}/reviews`))
        .flatMap((name) => /^(\w[\w.-]{0,99})\.json$/.exec(name)?.[1] ?? [])
        .toSorted((left, right) => left.localeCompare(right, 'en', { numeric: true }))
      for (const id of ids) if (!places.has(id)) places.set(id, { section, split, id })
    }

    if (places.size === 0) {
      const message = `No paper was found in data/${section}/{${splits.join()}}/reviews.`
      throw new TrialgateError('not_found', message)
    }
    chosen.push([...places.values()].slice(0, limit))
  }

  return chosen.flat()
}

/** A paper that cannot be read is left out with a warning, unless none can. */
export async function readCases(
  root: string,
  places: readonly PaperPlace[],
): Promise<{ cases: CaseInput[]; warnings: string[] }> {
  const cases: CaseInput[] = []
  const warnings: string[] = []

  for (const place of places) {
    try {
      cases.push(await readCase(root, place, (message) => warnings.push(message)))
    } catch (error) {
      if (!(error instanceof TrialgateError)) throw error
      warnings.push(`${error.message} The paper was left out.`)
    }
  }

  if (cases.length > 0) return { cases, warnings }
  throw new TrialgateError('invalid_input', `No paper could be read. ${warnings[0]}`)
}
