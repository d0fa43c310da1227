import { withLocalContext } from '@/lib/cli/local-context'
import { columns, type OutputOptions, present } from '@/lib/cli/output'
import { TrialgateError } from '@/lib/common/errors'
import { log } from '@/lib/common/log'
import type { Context, OutputOf } from '@/lib/operations/operation'
import {
  getReviewRules,
  setAgentRule,
  setDefaultReviewers,
  setDomainRule,
} from '@/lib/operations/review-rules'
import { setWebhook } from '@/lib/operations/set-webhook'

const NONE = 'none'

function describeRules(rules: OutputOf<typeof getReviewRules>): string {
  const { domains, reviewers, agents, webhookOrigin } = rules
  const names = (found: typeof reviewers): string =>
    found.map(({ email }) => email).join(', ') || NONE

  const tables = [
    [
      ['DOMAIN', 'REVIEWS', 'REVIEWERS'],
      ...domains.map(({ domain: name, reviews }) => [
        name,
        String(reviews),
        names(reviewers.filter((reviewer) => reviewer.domains.includes(name))),
      ]),
    ],
    [
      ['AGENT', 'MANDATORY DOMAINS', 'MANDATORY SUITES'],
      ...agents.map((rule) => [rule.agentName, rule.domains.join(', '), rule.suites.join(', ')]),
    ],
    [
      ['Default reviewers', names(reviewers.filter(({ isDefault }) => isDefault))],
      ['Webhook', webhookOrigin ?? NONE],
    ],
  ]
  return tables
    .filter((rows) => rows.length > 1)
    .map((rows) => columns(rows))
    .join('\n\n')
}

/** Every change ends by showing the rules that now hold. */
function change(
  options: OutputOptions,
  work?: (context: Context) => Promise<unknown>,
): Promise<void> {
  return withLocalContext(async (context) => {
    await work?.(context)
    present(options, await getReviewRules(context, {}), describeRules)
  })
}

export const show = (options: OutputOptions): Promise<void> => change(options)

export function domain(name: string, options: OutputOptions & { reviews: number }): Promise<void> {
  return change(options, (context) =>
    setDomainRule(context, { domain: name, reviews: options.reviews }),
  )
}

export function defaults(given: string[], options: OutputOptions): Promise<void> {
  const emails = given.join() === NONE ? [] : given
  return change(options, (context) => setDefaultReviewers(context, { emails }))
}

export function mandate(
  agentName: string,
  options: OutputOptions & { domain?: string[]; suite?: string[]; none?: boolean },
): Promise<void> {
  const { domain: domains, suite: suites, none = false } = options
  if (none === Boolean(domains ?? suites)) {
    throw new TrialgateError('invalid_input', 'Give --domain or --suite, or else --none.')
  }
  return change(options, (context) => setAgentRule(context, { agentName, domains, suites }))
}

export function webhook(url: string, options: OutputOptions): Promise<void> {
  return change(options, async (context) => {
    const { problem } = await setWebhook(context, { url: url === NONE ? null : url })
    if (problem !== null) log(`The webhook is saved, but its first message failed: ${problem}`)
  })
}
