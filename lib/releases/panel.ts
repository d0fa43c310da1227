import type { Actor, UserActor } from '@/lib/auth/permissions'
import { findReviewers } from '@/lib/auth/users'
import type { Client } from '@/lib/db/database'
import { type Candidate, type Panel, panelOf } from '@/lib/gate/release-routing'

function demoAccount(name: string): UserActor {
  return {
    kind: 'user',
    id: `demo_${name}`,
    name: `demo-${name}@example.com`,
    roles: ['researcher', 'reviewer'],
    domains: [],
    model: null,
    scopes: null,
    hasCredentials: false,
    mustConfirmPassword: false,
  }
}

/** These have no user row, so nobody can sign in as one, and they sit on demo releases only. */
export const DEMO_RESEARCHER = demoAccount('researcher')
export const DEMO_REVIEWERS = ['a', 'b', 'c', 'd'].map((name) => demoAccount(`reviewer-${name}`))

const DEMO_ACCOUNTS = [DEMO_RESEARCHER, ...DEMO_REVIEWERS]

export const isDemoAccount = (actor: Actor): boolean =>
  DEMO_ACCOUNTS.some(({ id }) => id === actor.id)

/** Who may review now. Inside a write about releases, it holds until the commit. */
export async function loadPanel(client: Client, { demo }: { demo: boolean }): Promise<Panel> {
  const defaults = new Set((await client.defaultReviewer.findMany()).map(({ userId }) => userId))
  const reviewers: Candidate[] = (await findReviewers(client)).map((reviewer) => ({
    ...reviewer,
    isDefault: defaults.has(reviewer.id),
    demo: false,
  }))

  for (const { id, name: email } of demo ? DEMO_ACCOUNTS : []) {
    reviewers.push({ id, email, domains: [], model: null, isDefault: false, demo })
  }

  return panelOf(reviewers)
}
