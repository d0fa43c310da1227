export const REDACTED = '[REDACTED]'

export type Scrub = (text: string) => string

type Environment = Record<string, string | undefined>

const SECRET_NAME = /(?:^|_)(?:(?:API)?KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?)(?:_|$)/i

// Shorter values are placeholders such as "none" or "true", and scrubbing them would mangle prose.
const SHORTEST_NAMED_KEY = 6
const SHORTEST_AMBIENT_SECRET = 12

const KEY_SHAPES = [
  /(?:sk|xai|pplx)-[\w-]{16,}/,
  /(?:gsk|sk_live|sk_test|hf|gh[pousr]|github_pat)_\w{20,}/,
  /tgt_[0-9a-f]{64}/,
  /AIza[\w-]{30,}/,
  /(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
  /xox[abeprs]-[\w-]{10,}/,
  /(?<!-)eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/,
]

/** A key starts a word, or follows an escape such as \n in JSON. No repeat is nested, so a scan is linear. */
const SECRET_SHAPES = new RegExp(
  String.raw`(?:\b|(?<=\\[nrt]))(?:${KEY_SHAPES.map((shape) => shape.source).join('|')})|` +
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\w+/=\s\\]*/.source,
  'g',
)

/** Secrets known by what stands before them. The first group is that label, which is kept. */
const LABELLED_SECRETS = [
  /(\bBearer |\bauthorization["']?: ?["']?Basic )(?![a-z]{0,19}\.?(?:[\s,]|$))[\w.~+/=-]{16,}/gi,
  /(\b(?:x-(?:goog-)?)?api[-_]?key\\?["']?\s?[:=]\s?\\?["']?)[\w.~+/-]{12,}/gi,
  /([?&](?:key|token|access_token|password)=)[^\s&#"'\\]{6,}/gi,
  /(:\/\/[^\s:/@"]{0,200}:)[^\s/"]{1,200}(?=@)/g,
]

function secretValues(environment: Environment, keyVariables: readonly string[]): string[] {
  const values = Object.entries(environment).flatMap(([name, raw]) => {
    const value = raw?.trim() ?? ''
    const isSecret = keyVariables.includes(name)
      ? value.length >= SHORTEST_NAMED_KEY
      : SECRET_NAME.test(name) && value.length >= SHORTEST_AMBIENT_SECRET

    return isSecret ? [value, encodeURIComponent(value), JSON.stringify(value).slice(1, -1)] : []
  })

  // Longest first, so that a key which contains another is removed whole.
  return [...new Set(values)].toSorted((left, right) => right.length - left.length)
}

/**
 * The one place that removes secrets. It knows the values of `keyVariables` and of every variable
 * whose name marks it as a secret, and the shapes of common keys.
 */
export function createScrubber(
  keyVariables: readonly string[] = [],
  environment: Environment = process.env,
): Scrub {
  const values = secretValues(environment, keyVariables)

  return (text) => {
    let clean = text
    for (const value of values) clean = clean.replaceAll(value, REDACTED)
    for (const pattern of LABELLED_SECRETS) clean = clean.replace(pattern, `$1${REDACTED}`)
    return clean.replace(SECRET_SHAPES, REDACTED)
  }
}

/** Whether text has the shape of a key, whatever the environment holds. */
export const looksSecret = (text: string): boolean => createScrubber([], {})(text) !== text
