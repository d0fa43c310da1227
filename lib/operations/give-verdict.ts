import * as z from 'zod'
import type { Actor } from '@/lib/auth/permissions'
import { TrialgateError } from '@/lib/common/errors'
import { createScrubber } from '@/lib/common/secrets'
import type { Transaction } from '@/lib/db/database'
import { VERDICTS } from '@/lib/gate/release-state'
import { VERDICT_DEEDS } from '@/lib/gate/release-wording'
import { admitVerdict } from '@/lib/releases/admit-verdict'
import { type LoadedRelease, needsOverride, RELEASES } from '@/lib/releases/load-release'
import { loadPanel } from '@/lib/releases/panel'
import { describeRejection, findRejection } from '@/lib/releases/plan-attempt'
import { viewRelease } from '@/lib/releases/release-view'
import { appendVerdict, auditRelease, settleRelease } from '@/lib/releases/settle-release'
import { announce } from '@/lib/releases/webhook'
import { labelField } from '@/lib/suites/fields'
import { checkRelease } from './check-release'
import { idField } from './inputs'
import { defineOperation } from './operation'

const SHORTEST_REASON = 10

/** Counts what a reader would see, so that padding with invisible characters is no reason. */
const isReason = (text: string): boolean =>
  Array.from(text.replace(/\p{C}/gu, '').replace(/\s+/g, ' ').trim()).length >= SHORTEST_REASON

const inputSchema = z.object({
  releaseId: idField,
  /** The attempt that the reviewer read. */
  attempt: z.number().int().min(1),
  verdict: z.enum([...VERDICTS, 'withdraw']),
  reason: z.string().trim().max(5000).refine(isReason, 'Give a reason of ten characters or more.'),
  /** Without it, the empty seat that the fewest others could fill. */
  domain: labelField.optional(),
  trialIds: z.array(idField).max(50).default([]),
})

type Input = z.output<typeof inputSchema>

async function checkAgainstRun(
  transaction: Transaction,
  { run, release }: LoadedRelease,
  { verdict, trialIds }: Input,
): Promise<void> {
  const trials = await transaction.trial.findMany({
    where: { runId: run.id, id: { in: trialIds } },
    select: { id: true },
  })
  const stray = trialIds.find((id) => !trials.some((trial) => trial.id === id))
  if (stray !== undefined) {
    throw new TrialgateError('invalid_input', `The run ${run.id} has no trial "${stray}".`)
  }

  if (verdict !== 'approve') return
  const rejectedIn = await findRejection(transaction, run, {
    demo: release.demo,
    except: release.id,
  })
  if (rejectedIn !== null) throw new TrialgateError('conflict', describeRejection(run, rejectedIn))
}

/** A refusal is returned, not thrown, so that its record is committed. */
async function record(
  transaction: Transaction,
  actor: Actor,
  input: Input,
): Promise<LoadedRelease | TrialgateError> {
  const { releaseId, attempt, verdict } = input
  const loaded = await settleRelease(transaction, releaseId, actor.name)
  const panel = await loadPanel(transaction, loaded.release)
  const admission = admitVerdict(loaded, panel, { ...input, reviewerId: actor.id })

  if ('error' in admission) {
    const { error, attempted } = admission
    if (attempted) {
      const details = { attempted, verdict, reason: error.message }
      await auditRelease(transaction, loaded, {
        actor: actor.name,
        action: 'verdict.refuse',
        details,
      })
    }
    return error
  }

  await checkAgainstRun(transaction, loaded, input)
  const row = {
    ...admission,
    attempt,
    kind: verdict,
    reviewerId: actor.id,
    override: verdict === 'approve' && needsOverride(loaded),
    reason: JSON.stringify(input.reason),
    trialIds: JSON.stringify([...new Set(input.trialIds)]),
  }
  await appendVerdict(transaction, loaded, row, actor.name)
  return settleRelease(transaction, releaseId, actor.name)
}

/** Records the caller's own verdict, in place of any that they gave on this attempt before. */
export const giveVerdict = defineOperation({
  permission: 'approve',
  input: inputSchema,

  async handler({ database, actor }, given) {
    const input = { ...given, reason: createScrubber()(given.reason) }
    await checkRelease(database, input.releaseId, 'when-quick')

    const outcome = await database.write(RELEASES, (transaction) =>
      record(transaction, actor, input),
    )
    if (outcome instanceof TrialgateError) throw outcome

    const release = await viewRelease(database.read, outcome)
    const news = `${actor.name} ${VERDICT_DEEDS[input.verdict]}. ${input.reason}`
    await announce(database, release, news)
    return release
  },
})
