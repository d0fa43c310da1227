import { setTimeout as sleep } from 'node:timers/promises'
import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { getAuditTrail } from '@/lib/operations/get-audit-trail'
import { registerSuite } from '@/lib/operations/register-suite'
import { searchAudit } from '@/lib/operations/search-audit'
import { suiteOf } from '@/test/support/definitions'
import { install } from '@/test/support/installation'
import { appendAudit, type AuditEntry } from './audit'
import type { Transaction } from './database'
import { verifyChain } from './verify-chain'

const entry = (more: object = {}) => ({ actor: 'someone', action: 'thing.change', ...more })

async function setUp(count = 0) {
  const trialgate = await install()
  const { database } = trialgate
  const append = (...entries: AuditEntry[]) =>
    database.write('test', (transaction) => appendAudit(transaction, ...entries))
  await append(...Array.from({ length: count }, (_, index) => entry({ subject: `s${index}` })))

  /** What verifying says after `tamper`, which is then undone. */
  const problemAfter = (
    tamper: (transaction: Transaction) => Promise<unknown>,
    earlierHead?: string,
  ) =>
    database
      .write('test', async (transaction) => {
        await tamper(transaction)
        throw await verifyChain(transaction, earlierHead)
      })
      .catch((check) => ('problem' in check ? check.problem : Promise.reject(check)))

  return { ...trialgate, append, problemAfter }
}

test('an edit to any column of any event is found, and so is its removal', async () => {
  const { problemAfter } = await setUp(4)
  const columns = ['actor', 'action', 'subject', 'runId', 'releaseId', 'details', 'search', 'hash']
  const edits = [{ at: new Date(0) }, ...columns.map((column) => ({ [column]: 'x' }))]
  expect(await problemAfter(async () => {})).toBeNull()

  for (const sequence of [1, 2, 3, 4]) {
    const where = { sequence }
    for (const data of edits) {
      expect(await problemAfter(({ auditEvent }) => auditEvent.update({ where, data }))).toBe(
        `Event ${sequence} was edited or moved.`,
      )
    }
    expect(await problemAfter(({ auditEvent }) => auditEvent.delete({ where }))).toBe(
      `Event ${sequence} is missing.`,
    )
  }
})

test('reordering, emptying and a changed head are found', async () => {
  const { problemAfter } = await setUp(4)
  const move =
    (...moves: number[][]) =>
    async ({ auditEvent }: Transaction) => {
      for (const [from, to] of moves)
        await auditEvent.update({ where: { sequence: from }, data: { sequence: to } })
    }

  expect(await problemAfter(move([2, 9], [3, 2], [9, 3]))).toBe('Event 2 was edited or moved.')
  expect(await problemAfter(move([4, 0]))).toBe('Event 0 was edited or moved.')
  expect(await problemAfter(({ auditEvent }) => auditEvent.deleteMany())).toBe(
    'Events 1 to 4 are missing.',
  )
  expect(await problemAfter(({ auditHead }) => auditHead.deleteMany())).toContain('beyond the head')
  expect(
    await problemAfter(({ auditHead }) => auditHead.updateMany({ data: { hash: 'x' } })),
  ).toContain('the head names')
})

test('a log that was cut short along with its head is found only by an earlier head', async () => {
  const { database, append, problemAfter } = await setUp(2)
  const early = await verifyChain(database.read)
  await append(entry())
  const late = await verifyChain(database.read)

  const rewind = async ({ auditEvent, auditHead }: Transaction) => {
    await auditEvent.delete({ where: { sequence: 3 } })
    await auditHead.updateMany({ data: { sequence: 2, hash: String(early.head) } })
  }
  expect(await problemAfter(rewind)).toBeNull()
  expect(await problemAfter(rewind, String(late.head))).toContain('No event has the hash')
  expect(await verifyChain(database.read, String(early.head))).toEqual(late)
})

test('nothing is changed while its event cannot be recorded', async () => {
  const { context, database, write } = await setUp(1)
  await database.write('test', ({ auditHead }) => auditHead.deleteMany())

  await expect(registerSuite(context, { path: write('suite.json', suiteOf(1)) })).rejects.toThrow(
    'The audit log is damaged',
  )
  expect(await database.read.suite.count()).toBe(0)
})

test('any text keeps the chain intact and comes back as it was', async () => {
  const { context, database, append } = await setUp()
  const texts = [
    '\0',
    '\ud83d',
    '50%\\off',
    ...fc.sample(fc.string({ unit: 'binary' }), { seed: 1, numRuns: 40 }),
  ]
  await append(
    ...texts.map((text) =>
      entry({ actor: text, subject: text, runId: 'run_1', details: { text } }),
    ),
  )

  expect(await verifyChain(database.read)).toMatchObject({ events: texts.length, problem: null })
  const { events } = await getAuditTrail(context, { runId: 'run_1' })
  expect(events.map(({ details }) => details.text)).toEqual(texts.toReversed())
  expect((await searchAudit(context, { search: '\0 50%\\off' })).events).toMatchObject([
    { sequence: 3 },
  ])
})

test('secrets are scrubbed', async () => {
  const { database, append } = await setUp()
  vi.stubEnv('SOME_API_KEY', 'plain-looking-value')
  await append(
    entry({ subject: 'plain-looking-value', details: { deep: ['a plain-looking-value'] } }),
  )

  const stored = JSON.stringify(await database.read.auditEvent.findMany())
  expect(stored).toContain('a [REDACTED]')
  expect(stored).not.toContain('plain-looking-value')
})

test('a long log is verified, searched in any case, and paged', async () => {
  const { context, database, append } = await setUp(4100)
  await append(entry({ actor: 'Émile', releaseId: 'release_1' }))

  expect(await verifyChain(database.read)).toMatchObject({ events: 4101, problem: null })
  expect((await searchAudit(context, { search: 'éMILE Thing.' })).events).toMatchObject([
    { sequence: 4101 },
  ])
  expect((await getAuditTrail(context, { releaseId: 'release_1' })).total).toBe(1)
  expect(await searchAudit(context, { search: 's409', page: 1 })).toMatchObject({ total: 11 })
  expect((await searchAudit(context, { page: 2 })).events[0]).toMatchObject({ sequence: 4051 })
})

test('writers under different locks, in several processes, make one chain', async () => {
  const { database, cli } = await setUp()
  const commands = [
    ['user', 'add', 'a@example.com', '--role', 'admin'],
    ['allow', 'https://models.example.com'],
    ['settings', 'set', 'cost.ceilingUsd', '5'],
    ['settings', 'set', 'oidc.clientId', 'gate'],
  ]
  const state = { running: true, written: 0 }
  const children = Promise.all(commands.map((command) => cli(...command))).finally(
    () => (state.running = false),
  )

  await Promise.all(
    ['one', 'two', 'three'].map(async (subject) => {
      for (; state.running; state.written++) {
        await database.write(subject, (transaction) => appendAudit(transaction, entry()))
        expect((await verifyChain(database.read)).problem).toBeNull()
        // SQLite's calls never yield to the event loop, which must see the commands end.
        await sleep(10)
      }
    }),
  )

  expect((await children).map(({ stderr }) => stderr)).toEqual(['', '', '', ''])
  expect(await verifyChain(database.read)).toMatchObject({
    events: state.written + 4,
    problem: null,
  })
})

test('registering the same suite again is no event', async () => {
  const { context, write } = await setUp()
  const path = write('suite.json', suiteOf(1, { version: '1' }))
  await registerSuite(context, { path })
  await registerSuite(context, { path })

  expect((await searchAudit(context, {})).events).toMatchObject([
    { action: 'suite.register', subject: 'orders@1' },
  ])
})
