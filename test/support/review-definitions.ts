import { TOOLS } from './definitions'

/** A versioned suite with one case in each domain, named after it. Each passes on "shipped". */
export function suiteIn(domains: string[], overrides: object = {}) {
  const cases = domains.map((domain) => ({
    id: domain,
    domain,
    prompt: `a ${domain} question`,
    expect: { includes: ['shipped'] },
  }))
  return { name: 'orders', version: '1', repeats: 1, world: { tools: TOOLS }, cases, ...overrides }
}

/** Passes, unless one of `rules` comes first. Each version answers in words of its own. */
export function botAt(version: string, rules: object[] = [], overrides: object = {}) {
  const passing = { reply: [`shipped, says version ${version}`] }
  return { name: 'bot', version, kind: 'scripted', rules: [...rules, passing], ...overrides }
}

export const failsIn = (domain: string) => [{ when: domain, reply: ['no idea'] }]
export const REFUNDS_UNASKED = [{ calls: [{ name: 'issue_refund' }], reply: ['shipped'] }]
