import * as z from 'zod'
import { hashContent, sha256 } from '@/lib/common/hash'
import { textField } from './fields'

const DRAFT_PREFIX = 'draft-'

/** The keys that suite and agent files share. */
export const identityFields = {
  $schema: z.string().optional(),
  name: textField(
    z
      .string()
      .regex(
        /^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,99}$/u,
        'A name is up to 100 letters, digits, ".", "_" and "-", such as support-bot.',
      ),
  ),
  version: textField(
    z
      .string()
      .regex(/^\w[\w.+-]{0,63}$/, 'A version is up to 64 letters, digits, ".", "+" and "-".')
      .refine((version) => !version.startsWith(DRAFT_PREFIX), 'For a draft, leave "version" out.'),
  )
    .optional()
    .describe('Never changes once used. Leave it out while drafting.'),
  description: textField(z.string().max(2000)).optional(),
}

export type Identity = {
  id: string
  name: string
  version: string
  draft: boolean
  /** Leaves out the name and version, so the same content under a new name is recognised. */
  contentHash: string
}

/**
 * Defaults are applied where a value is used, never by the schemas. A key added in a later release
 * therefore leaves the hashes of existing files alone.
 */
export function identify(definition: {
  $schema?: string
  name: string
  version?: string
}): Identity {
  const { $schema: _editorHint, name, version: declared, ...content } = definition
  const contentHash = hashContent(content)
  const version = declared ?? DRAFT_PREFIX + contentHash.slice(0, 12)

  return {
    id: sha256(`${name}@${version}`).slice(0, 16),
    name,
    version,
    draft: declared === undefined,
    contentHash,
  }
}

export function parseReference(reference: string): { name: string; version: string | undefined } {
  const at = reference.indexOf('@')
  if (at < 0) return { name: reference, version: undefined }
  return { name: reference.slice(0, at), version: reference.slice(at + 1) }
}

type Ranked = { version: string; draft: boolean; createdAt: Date }

/** Orders the versions of one name: the highest first, then drafts from the newest. */
export function byPrecedence(left: Ranked, right: Ranked): number {
  if (left.draft !== right.draft) return left.draft ? 1 : -1
  if (left.draft) return right.createdAt.getTime() - left.createdAt.getTime()

  const compare = (one = '', other = ''): number =>
    other.localeCompare(one, 'en', { numeric: true })
  const [leftRelease, leftSuffix] = left.version.split(/-(.*)/)
  const [rightRelease, rightSuffix] = right.version.split(/-(.*)/)

  // 2.0.0 outranks 2.0.0-beta.
  return (
    compare(leftRelease, rightRelease) ||
    Number(Boolean(leftSuffix)) - Number(Boolean(rightSuffix)) ||
    compare(leftSuffix, rightSuffix)
  )
}

/** Keys that describe an agent without changing what it does. */
const LABELS = new Set(['$schema', 'name', 'version', 'description', 'domains', 'production'])

/**
 * Equal for two agents that act alike. A block follows this hash, so relabelling cannot lift it.
 * The code behind a URL or a command cannot be seen, and there the declared version stands for it.
 */
export function behaviourHashOf(agent: object): string {
  const unseen = 'url' in agent || 'command' in agent
  const counts = (key: string): boolean => !LABELS.has(key) || (unseen && key === 'version')
  return hashContent(Object.fromEntries(Object.entries(agent).filter(([key]) => counts(key))))
}
