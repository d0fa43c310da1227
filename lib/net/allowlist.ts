import ipaddr from 'ipaddr.js'
import { TrialgateError } from '@/lib/common/errors'
import { PEERREAD_HOME } from '@/lib/suites/peerread'
import { PROVIDERS } from '@/lib/suites/providers'

/** The exact origins that an admin added to the defaults. */
export type Allowlist = ReadonlySet<string>

export const DEFAULT_ORIGINS: Allowlist = new Set(
  [...[...PROVIDERS.values()].map(({ baseUrl }) => baseUrl), ...Object.values(PEERREAD_HOME)].map(
    (url) => new URL(url).origin,
  ),
)

type AddressKind = 'public' | 'private' | 'loopback' | 'forbidden'

const ADDRESS_KINDS: Record<string, AddressKind | undefined> = {
  unicast: 'public',
  private: 'private',
  uniqueLocal: 'private',
  carrierGradeNat: 'private',
  loopback: 'loopback',
}

/** Cloud metadata services that lie outside the link-local ranges. */
const METADATA_ADDRESSES = new Set(['100.100.100.200', '168.63.129.16', 'fd00:ec2::254'])

function kindOf(text: string): AddressKind {
  let address = ipaddr.process(text)
  // On an IPv6-only network, a NAT64 address stands for the IPv4 address in its last four bytes.
  if (address.range() === 'rfc6052') address = ipaddr.fromByteArray(address.toByteArray().slice(12))

  if (METADATA_ADDRESSES.has(address.toString())) return 'forbidden'
  return ADDRESS_KINDS[address.range()] ?? 'forbidden'
}

function literalAddress(url: URL): string | null {
  const host = url.hostname.replace(/^\[|\]$/g, '')
  return ipaddr.isValid(host) ? host : null
}

export function isLoopback(url: URL): boolean {
  const address = literalAddress(url)
  if (address !== null) return kindOf(address) === 'loopback'
  return url.hostname === 'localhost' || url.hostname.endsWith('.localhost')
}

/** Why `address` must not be connected to on behalf of `url`, or null when it may be. */
export function refuseAddress(url: URL, address: string, allowlist: Allowlist): string | null {
  const leadsTo = `${url.origin} leads to ${address}`

  switch (kindOf(address)) {
    case 'public':
      return url.protocol === 'https:'
        ? null
        : `${leadsTo}, a public address, which Trialgate reaches over HTTPS only.`
    case 'private':
      return allowlist.has(url.origin)
        ? null
        : `${leadsTo}, a private address. If that is intended, run: ${allowCommand(url)}`
    case 'loopback':
      return isLoopback(url)
        ? null
        : `${leadsTo}, which is this machine. For a local model, use localhost or 127.0.0.1.`
    default:
      return `${leadsTo}, a link-local, metadata or reserved address, which is never allowed.`
  }
}

/** A host name can hold characters that a shell would act on, and a redirect can choose it. */
function allowCommand({ origin }: URL): string {
  const plain = /^[\w:/.-]+$/.test(origin)
  return `trialgate allow ${plain ? origin : `'${origin.replaceAll("'", `'\\''`)}'`}`
}

/** Why `url` must not be requested, or null when it may be. Connects to nothing. */
export function refuseUrl(url: URL, allowlist: Allowlist): string | null {
  if (url.protocol !== 'https:' && url.protocol !== 'http:') {
    return `Trialgate makes HTTP requests only, and this URL starts with "${url.protocol}".`
  }
  if (url.username || url.password) {
    return `The URL for ${url.origin} holds a user name or password, which is never allowed.`
  }

  const address = literalAddress(url)
  const neverAllowed = address === null ? null : refuseAddress(url, address, new Set([url.origin]))
  if (neverAllowed !== null) return neverAllowed

  if (DEFAULT_ORIGINS.has(url.origin) || allowlist.has(url.origin)) return null
  return `${url.origin} is not on the allowlist. To allow it, run: ${allowCommand(url)}`
}

/** The origin of a URL that an admin wants to allow. */
export function parseOrigin(text: string): string {
  const url = /^https?:\/\/[^*]+$/i.test(text.trim()) ? URL.parse(text.trim()) : null
  if (!url) {
    throw new TrialgateError(
      'invalid_input',
      'An origin is a scheme, one exact host and a port, such as http://127.0.0.1:11434.',
    )
  }

  const refusal = refuseUrl(url, new Set([url.origin]))
  if (refusal !== null) throw new TrialgateError('invalid_input', refusal)
  return url.origin
}

/** The origins in `TRIALGATE_ALLOW`. */
export function originsFromEnvironment(list = process.env.TRIALGATE_ALLOW ?? ''): string[] {
  try {
    return list
      .split(',')
      .filter((entry) => entry.trim() !== '')
      .map(parseOrigin)
  } catch (error) {
    if (!(error instanceof TrialgateError)) throw error
    throw new TrialgateError('invalid_input', `TRIALGATE_ALLOW: ${error.message}`)
  }
}
