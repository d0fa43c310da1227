import { hash } from 'node:crypto'
import canonicalize from 'canonicalize'

export function sha256(data: string | Uint8Array): string {
  return hash('sha256', data)
}

/** Hashes a JSON value in its RFC 8785 form, so that key order and spacing do not matter. */
export function hashContent(value: unknown): string {
  return sha256(canonicalize(value) ?? 'null')
}
