import type { Actor, UserActor } from '@/lib/auth/permissions'
import { findReviewers } from '@/lib/auth/users'
import type { Client } from '@/lib/db/database'
import { type Candidate, type Panel, panelOf } from '@/lib/gate/release-routing'

const DEMO_PREFIX = 'demo_'

/** It has no user row, so nobody can sign in as it. The one named for a domain reviews that domain. */
export function demoAccount(name: string): UserActor {
  return {
    kind: 'user',
    id: DEMO_PREFIX + name,
    name: `demo-${name}@example.com`,
    roles: ['researcher', 'reviewer'],
    domains: [name],
    model: null,
    scopes: null,
    hasCredentials: false,
    mustConfirmPassword: false,
  }
}

export const isDemoAccount = (actor: Actor): boolean => actor.id.startsWith(DEMO_PREFIX)

/**
 * Who may review now. Inside a write about releases, it holds until the commit. Demo accounts are
 * added for a demo release, and for no other.
 */
export async function loadPanel(
  client: Client,
  release?: { id: string; demo: boolean },
): Promise<Panel> {
  const defaults = new Set((await client.defaultReviewer.findMany()).map(({ userId }) => userId))
  const reviewers: Candidate[] = (await findReviewers(client)).map((reviewer) => ({
    ...reviewer,
    isDefault: defaults.has(reviewer.id),
  }))
  const panel = panelOf(reviewers)
  if (!release?.demo) return panel

  const seats = await client.releaseSeat.groupBy({
    by: ['domain'],
    where: { releaseId: release.id },
  })
  const accounts = seats.map(({ domain }) => {
    const { id, name: email, domains, model } = demoAccount(domain)
    return { id, email, domains, model, isDefault: false }
  })
  return { ...panel, reviewers: [...reviewers, ...accounts] }
}
