import fc from 'fast-check'
import { expect, test } from 'vitest'
import { TrialgateError } from '@/lib/common/errors'
import { updateUser } from '@/lib/operations/update-user'
import { botAt } from '@/test/support/review-definitions'
import { installWithReviewers } from '@/test/support/reviews'
import type { Release } from './release-view'

const DOMAINS = ['billing', 'privacy']
const PEOPLE = ['one', 'two', 'three'] as const

const who = fc.constantFrom(...PEOPLE)
const verdictOf = (...kinds: string[]) =>
  fc.record({ do: fc.constantFrom(...kinds), who, domain: fc.constantFrom(...DOMAINS) })

const steps = fc.array(
  fc.oneof(
    { weight: 10, arbitrary: verdictOf('approve') },
    { weight: 2, arbitrary: verdictOf('withdraw', 'withdraw', 'request_changes', 'reject') },
    {
      weight: 3,
      arbitrary: fc.record({ do: fc.constant('duties'), who, domains: fc.subarray(DOMAINS) }),
    },
    { weight: 2, arbitrary: fc.record({ do: fc.constantFrom('submit', 'rescore') }) },
  ),
  { minLength: 12, maxLength: 20 },
)

/** The rules for one attempt, kept by hand beside the real operations. */
class Ledger {
  readonly duties = new Map<string, string[]>(PEOPLE.map((name) => [name, DOMAINS]))
  readonly said = new Map<string, { do: string; domain: string }>()

  get state() {
    const words = [...this.said.values()]
    if (words.some((word) => word.do === 'reject')) return 'rejected'
    if (words.some((word) => word.do === 'request_changes')) return 'changes_requested'
    return DOMAINS.every((domain) => this.approves(domain)) ? 'ready' : 'awaiting_review'
  }

  approves(domain: string) {
    return [...this.said.values()].some((word) => word.do === 'approve' && word.domain === domain)
  }

  voidLapsed() {
    if (this.state === 'ready') return
    for (const [name, word] of this.said) {
      if (word.do === 'approve' && !this.duties.get(name)?.includes(word.domain))
        this.said.delete(name)
    }
  }
}

test('in any order of verdicts, role changes and attempts, every view shows the state that the rules give', async () => {
  const trialgate = await installWithReviewers()
  const { context, decide, stateOf, inboxOf } = trialgate
  const people = new Map<string, typeof context>()
  for (const name of PEOPLE) people.set(name, await trialgate.person(name, DOMAINS))

  const setDuties = (name: string, domains: string[]) =>
    updateUser(context, {
      email: `${name}@example.com`,
      domains,
      roles: [domains.length > 0 ? 'reviewer' : 'researcher'],
    })

  /** Nobody judges a domain that is not theirs, and nobody is kept from a seat that is. */
  async function attempt(as: typeof context, release: Release, step: any, ledger: Ledger) {
    const invited = (await inboxOf(as)).includes(release.id)
    const outcome = await decide(as, release, step.do, { domain: step.domain }).catch(
      (error) => error,
    )
    const accepted = !(outcome instanceof Error)
    expect(accepted || outcome instanceof TrialgateError).toBe(true)
    if (step.do === 'withdraw') return accepted

    const owns = ledger.duties.get(step.who)?.includes(step.domain) === true
    const entitled = owns && !ledger.said.has(step.who)
    const awaited = ledger.state === 'awaiting_review' && !ledger.approves(step.domain)

    expect(accepted && !owns).toBe(false)
    expect(entitled && !accepted).toBe(false)
    expect(entitled && awaited && !invited).toBe(false)
    return accepted
  }

  const seen = new Set<string>()
  let versions = 0

  await fc.assert(
    fc.asyncProperty(steps, async (sequence: any[]) => {
      const name = `bot-${versions}`
      const submit = () => trialgate.submit(botAt(String(++versions), [], { name }))
      for (const person of PEOPLE) await setDuties(person, DOMAINS)

      const ledger = new Ledger()
      let release = await submit()

      for (const step of sequence) {
        const as = people.get(step.who) ?? context

        if (step.do === 'submit') {
          release = await submit()
          ledger.said.clear()
        } else if (step.do === 'rescore') {
          await trialgate.rescore(release.runId)
          if (ledger.state !== 'rejected') {
            release = { ...release, attempt: release.attempt + 1 }
            ledger.said.clear()
          }
        } else if (step.do === 'duties') {
          await setDuties(step.who, step.domains)
          ledger.duties.set(step.who, step.domains)
        } else {
          const accepted = await attempt(as, release, step, ledger)
          if (accepted && step.do === 'withdraw') ledger.said.delete(step.who)
          else if (accepted) ledger.said.set(step.who, step)
        }

        ledger.voidLapsed()
        seen.add(ledger.state)
        expect(await stateOf(release)).toBe(ledger.state)
      }
    }),
    { seed: 4, numRuns: 12 },
  )

  expect(seen.size).toBe(4)
})
