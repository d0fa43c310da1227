import { readdirSync } from 'node:fs'
import path from 'node:path'
import { TrialgateError } from '@/lib/common/errors'
import type { Context } from '@/lib/operations/operation'
import { registerAgent } from '@/lib/operations/register-agent'
import { registerSuite } from '@/lib/operations/register-suite'
import { parseReference } from '@/lib/suites/identity'
import { inPackage } from './package-root'

export type Kind = 'suite' | 'agent'

const FOLDERS: Record<Kind, string> = {
  suite: inPackage('suites'),
  agent: inPackage('suites', 'agents'),
}

/** A file is named for what it holds: NAME, or NAME@MAJOR where several versions are bundled. */
function bundledFiles(kind: Kind): string[] {
  const files = readdirSync(FOLDERS[kind]).filter((file) => file.endsWith('.yaml'))
  return files.map((file) => path.basename(file, '.yaml'))
}

/** Registers a suite or an agent that comes with Trialgate. */
export function registerBundled(
  context: Context,
  kind: Kind,
  stem: string,
): Promise<{ name: string; version: string }> {
  const file = { path: path.join(FOLDERS[kind], `${stem}.yaml`), bundled: true }
  return kind === 'suite' ? registerSuite(context, file) : registerAgent(context, file)
}

/** Makes one bundled name usable, or all of them. Where a user has taken the same name and version, theirs stands. */
export async function offerBundled(context: Context, kind: Kind, name?: string): Promise<void> {
  for (const stem of bundledFiles(kind)) {
    if (name !== undefined && parseReference(stem).name !== name) continue

    try {
      await registerBundled(context, kind, stem)
    } catch (error) {
      if (!(error instanceof TrialgateError && error.code === 'conflict')) throw error
    }
  }
}
