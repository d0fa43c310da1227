import { describeUnknownProvider, parseShorthand } from '@/lib/suites/model-schema'
import { PROVIDERS, type Providers } from '@/lib/suites/providers'
import { isRecord } from '@/lib/trace/tool-arguments'
import { type Document, refuseProblems } from './document'

/**
 * An admin can change a provider, so its name is replaced by its settings, under `key` and in a
 * team's helpers. The content hash then covers what is really called.
 */
export function expandProviders(document: Document, key: string, added: Providers): Document {
  function expand(holder: unknown, path: readonly PropertyKey[]): unknown {
    if (!isRecord(holder)) return holder

    const named = parseShorthand(holder[key])
    if (!named || PROVIDERS.has(named.provider)) return holder

    const provider = added.get(named.provider)
    if (!provider) {
      const known = [...PROVIDERS.keys(), ...added.keys()]
      const message = describeUnknownProvider(named.provider, known)
      refuseProblems(document, [{ path: [...path, key], message }])
    }
    return { ...holder, [key]: { ...provider, id: named.id } }
  }

  const value = expand(document.value, [])
  if (!isRecord(value) || value.helpers === undefined) return { ...document, value }

  const helpers = Array.isArray(value.helpers)
    ? value.helpers.map((helper, index) => expand(helper, ['helpers', index]))
    : expand(value.helpers, ['helpers'])
  return { ...document, value: { ...value, helpers } }
}
