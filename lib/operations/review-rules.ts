import * as z from 'zod'
import { domainKey, emailField, findReviewers } from '@/lib/auth/users'
import { TrialgateError } from '@/lib/common/errors'
import { appendAudit } from '@/lib/db/audit'
import { findSuite } from '@/lib/db/catalog'
import { RELEASES } from '@/lib/releases/load-release'
import { loadPanel } from '@/lib/releases/panel'
import { voidApprovals } from '@/lib/releases/void-approvals'
import { readWebhookUrl } from '@/lib/releases/webhook'
import { labelField } from '@/lib/suites/fields'
import { identityFields } from '@/lib/suites/identity'
import { referenceField } from './inputs'
import { defineOperation } from './operation'

/** The admin's say over who must review. Seats that exist stay, and the next attempt may add more. */

const distinct = (names: readonly string[]): string[] => [...new Set(names)].toSorted()

export const getReviewRules = defineOperation({
  permission: 'administer',
  input: z.object({}),

  async handler({ database: { read } }) {
    const { reviewers, owned } = await loadPanel(read)
    const reviews = new Map(
      (await read.domainRule.findMany()).map((rule) => [rule.domain, rule.reviews]),
    )
    const agents = (await read.agentRule.findMany({ orderBy: { agentName: 'asc' } })).map(
      (rule) => ({
        agentName: rule.agentName,
        domains: JSON.parse(rule.domains) as string[],
        suites: JSON.parse(rule.suites) as string[],
      }),
    )
    const suites = await read.suite.findMany({ where: { draft: false }, select: { domains: true } })
    const seats = await read.releaseSeat.groupBy({ by: ['domain'] })
    const webhookUrl = await readWebhookUrl(read)

    const domains = distinct([
      ...owned,
      ...reviews.keys(),
      ...agents.flatMap((rule) => rule.domains),
      ...seats.map(({ domain }) => domain),
      ...suites.flatMap((suite): string[] => JSON.parse(suite.domains)).map(domainKey),
    ])

    return {
      domains: domains.map((domain) => ({ domain, reviews: reviews.get(domain) ?? 1 })),
      reviewers: reviewers.map(({ email, domains: own, isDefault }) => ({
        email,
        domains: own,
        isDefault,
      })),
      agents,
      webhookOrigin: webhookUrl && new URL(webhookUrl).origin,
    }
  },
})

export const setDomainRule = defineOperation({
  permission: 'administer',
  input: z.object({ domain: labelField, reviews: z.number().int().min(1).max(20) }),

  handler: ({ database, actor }, input) =>
    database.write(RELEASES, async (transaction) => {
      const rule = { domain: domainKey(input.domain), reviews: input.reviews }
      const { domain, reviews } = rule

      await transaction.domainRule.upsert({ where: { domain }, create: rule, update: rule })
      await appendAudit(transaction, {
        actor: actor.name,
        action: 'domain.set',
        subject: domain,
        details: { reviews },
      })
      return rule
    }),
})

/** Replaces the list of those who review the domains that have no reviewer. */
export const setDefaultReviewers = defineOperation({
  permission: 'administer',
  input: z.object({ emails: z.array(emailField).max(200) }),

  handler: ({ database, actor }, input) =>
    database.write(RELEASES, async (transaction) => {
      const emails = distinct(input.emails)
      const reviewers = await findReviewers(transaction)
      const data = emails.map((email) => {
        const reviewer = reviewers.find((candidate) => candidate.email === email)
        if (!reviewer) throw new TrialgateError('not_found', `${email} is not an active reviewer.`)
        return { userId: reviewer.id }
      })

      const dropped = await transaction.defaultReviewer.findMany({
        where: { userId: { notIn: data.map(({ userId }) => userId) } },
      })
      await transaction.defaultReviewer.deleteMany()
      await transaction.defaultReviewer.createMany({ data })

      const event = { actor: actor.name, action: 'default-reviewers.set', details: { emails } }
      await appendAudit(transaction, event)
      for (const { userId } of dropped)
        await voidApprovals(transaction, { userId, actor: actor.name })
      return { emails }
    }),
})

/** Replaces what is mandatory for an agent name. With neither domains nor suites, nothing is. */
export const setAgentRule = defineOperation({
  permission: 'administer',
  input: z.object({
    agentName: identityFields.name,
    domains: z.array(labelField).max(200).default([]),
    suites: z.array(referenceField).max(50).default([]),
  }),

  handler: ({ database, actor }, { agentName, ...input }) =>
    database.write(RELEASES, async (transaction) => {
      const domains = distinct(input.domains.map(domainKey))
      const suites = distinct(input.suites)

      for (const reference of suites) {
        if (!(await findSuite(transaction, reference)).draft) continue
        throw new TrialgateError(
          'invalid_input',
          `${reference} is a draft. Give it a version first.`,
        )
      }

      await transaction.agentRule.deleteMany({ where: { agentName } })
      if (domains.length + suites.length > 0) {
        await transaction.agentRule.createMany({
          data: { agentName, domains: JSON.stringify(domains), suites: JSON.stringify(suites) },
        })
      }

      await appendAudit(transaction, {
        actor: actor.name,
        action: 'agent-rule.set',
        subject: agentName,
        details: { domains, suites },
      })
      return { agentName, domains, suites }
    }),
})
