import { TrialgateError } from '@/lib/common/errors'
import type { Endpoint } from '@/lib/suites/connection-fields'

/** The header that an endpoint's `tokenEnv` asks for, if any. */
export function bearerHeader({ url, tokenEnv }: Endpoint): Record<string, string> {
  if (tokenEnv === undefined) return {}

  const token = process.env[tokenEnv]?.trim() ?? ''
  if (/^[\x20-\x7e]+$/.test(token)) return { authorization: `Bearer ${token}` }

  throw new TrialgateError(
    'invalid_input',
    `${new URL(url).origin} needs a token, and ${tokenEnv} holds none. ` +
      'Set it in the environment that Trialgate starts in.',
  )
}
