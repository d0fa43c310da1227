import { existsSync } from 'node:fs'
import path from 'node:path'
import * as z from 'zod'
import { demand } from '@/lib/auth/permissions'
import { messageOf, TrialgateError } from '@/lib/common/errors'
import { sha256 } from '@/lib/common/hash'
import { locationFromEnvironment } from '@/lib/db/open-database'
import { openHttpClient } from '@/lib/db/refusals'
import {
  choosePapers,
  listOnDisk,
  readCases,
  type Selection,
} from '@/lib/files/peerread/collection'
import { downloadSome, type Get, listRemotely } from '@/lib/files/peerread/download'
import type { PaperPlace } from '@/lib/files/peerread/read-paper'
import type { HttpClient } from '@/lib/net/http-client'
import { identityFields } from '@/lib/suites/identity'
import { baseUrlField } from '@/lib/suites/model-schema'
import {
  DEFAULT_PAPERS_PER_SECTION,
  PEERREAD_HOME,
  PEERREAD_SECTIONS,
  PEERREAD_SPLITS,
} from '@/lib/suites/peerread'
import { type Context, defineOperation } from './operation'
import { registerSuite } from './register-suite'

type Gathered = { root: string; places: PaperPlace[]; missing: number }

const STEP_MS = 1500
const TIMEOUT_MS = 120_000
const REVIEW_BUDGET_MS = 300_000

function getter(http: HttpClient): Get {
  const failed = (url: string, why: string): TrialgateError =>
    new TrialgateError(
      'unavailable',
      `${url} could not be downloaded (${why}). What has arrived is kept: try again to go on.`,
    )

  return async (url) => {
    const headers = { 'user-agent': 'trialgate' }
    const { status, body } = await http
      .send({ url, method: 'GET', headers, signal: AbortSignal.timeout(TIMEOUT_MS) })
      .catch((error: unknown) => {
        throw error instanceof TrialgateError ? error : failed(url, messageOf(error))
      })

    if (status !== 200 && status !== 404) throw failed(url, `status ${status}`)
    return status === 200 ? body : null
  }
}

async function download(
  { database, actor }: Context,
  selection: Selection,
  mirror: string | undefined,
): Promise<Gathered> {
  const base = mirror?.replace(/\/+$/, '')
  const copy = base ? `peerread-${sha256(base).slice(0, 12)}` : 'peerread'
  const root = path.join(locationFromEnvironment().home, copy)
  const http = await openHttpClient(database, { actor: actor.name })

  try {
    const remote = {
      ...(base ? { listings: base, files: base } : PEERREAD_HOME),
      get: getter(http),
    }
    const places = await choosePapers(selection, listRemotely(root, remote))
    return { root, places, missing: await downloadSome(root, places, remote, STEP_MS) }
  } finally {
    await http.close()
  }
}

async function findLocally(
  { actor }: Context,
  selection: Selection,
  folder: string,
): Promise<Gathered> {
  demand(actor, 'administer', 'read a file on the server')

  const isDataFolder = path.basename(folder) === 'data' && !existsSync(path.join(folder, 'data'))
  const root = isDataFolder ? path.dirname(folder) : folder
  return { root, places: await choosePapers(selection, listOnDisk(root)), missing: 0 }
}

/**
 * Makes a suite of PeerRead's papers. A download goes on for a moment and reports its progress: call
 * again with the same input until `suite` is set.
 */
export const importPeerRead = defineOperation({
  permission: 'register',
  input: z.object({
    sections: z.array(z.enum(PEERREAD_SECTIONS)).min(1, 'Choose at least one section.'),
    splits: z
      .array(z.enum(PEERREAD_SPLITS))
      .min(1, 'Choose at least one split.')
      .default([...PEERREAD_SPLITS]),
    limit: z.number().int().min(1).max(10_000).default(DEFAULT_PAPERS_PER_SECTION),
    name: identityFields.name.default('peerread'),
    version: identityFields.version,
    /** A local copy, in place of a download. */
    path: z.string().min(1).optional(),
    mirror: baseUrlField.optional(),
  }),

  async handler(context, { name, version, path: folder, mirror, ...selection }) {
    const { root, places, missing } = folder
      ? await findLocally(context, selection, folder)
      : await download(context, selection, mirror)
    const progress = { done: places.length - missing, total: places.length }
    if (missing > 0) return { ...progress, suite: null, warnings: [] }

    const { cases, warnings } = await readCases(root, places)
    const content = {
      name,
      version,
      description: `Papers and human reviews from PeerRead (allenai/PeerRead): ${selection.sections.join(', ')}.`,
      world: 'peer-review',
      budget: { latencyMs: REVIEW_BUDGET_MS },
      cases,
    }
    const file = { name: `${name}.json`, bytes: new TextEncoder().encode(JSON.stringify(content)) }
    const suite = await registerSuite(context, { file })

    const papers = {
      papers: cases.length,
      withoutReviews: cases.filter(({ reviews }) => !reviews?.length).length,
      abstractOnly: cases.filter(({ paper }) => !paper?.text).length,
    }
    return { ...progress, suite: { ...suite, ...papers }, warnings }
  },
})
