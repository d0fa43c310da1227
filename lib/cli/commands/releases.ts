import { EXIT, EXIT_BY_GATE } from '@/lib/cli/exit-codes'
import { withLocalContext } from '@/lib/cli/local-context'
import { columns, type OutputOptions, present } from '@/lib/cli/output'
import { TrialgateError } from '@/lib/common/errors'
import { clip, formatCount, formatReference } from '@/lib/common/format'
import { terminalSafe } from '@/lib/common/terminal'
import { readDashboardUrl } from '@/lib/db/settings'
import type { ReleaseState } from '@/lib/gate/release-state'
import {
  describeApprovalRate,
  listed,
  RELEASE_LABELS,
  VERDICT_DEEDS,
} from '@/lib/gate/release-wording'
import { GATE_LABELS, gateSentence } from '@/lib/gate/wording'
import { assignSeat } from '@/lib/operations/assign-seat'
import { attestRelease, getPublicKey } from '@/lib/operations/attest-release'
import { getRelease } from '@/lib/operations/get-release'
import { getReviewHealth } from '@/lib/operations/get-review-health'
import { type ListedRelease, listReleases } from '@/lib/operations/list-releases'
import { openRelease } from '@/lib/operations/open-release'
import type { Context } from '@/lib/operations/operation'
import type { Release } from '@/lib/releases/release-view'

const PAGE_SIZE = 500

/** As for a gate: 3 means that people must act, and 4 that this version cannot ship. */
const EXIT_BY_STATE: Record<ReleaseState, number> = {
  ready: EXIT.done,
  awaiting_review: EXIT_BY_GATE.needs_review,
  changes_requested: EXIT_BY_GATE.needs_review,
  rejected: EXIT_BY_GATE.blocked,
  blocked: EXIT_BY_GATE.blocked,
}

async function presentRelease(
  context: Context,
  options: OutputOptions,
  release: Release,
): Promise<void> {
  const { id, attempt, agent, suite, required, unfillable, gate, runId } = release
  const seats = required.map(({ domain, reviewer, verdict }) => [
    domain,
    verdict ? `${reviewer} ${VERDICT_DEEDS[verdict]}` : 'empty',
  ])

  const lines = [
    `${id}, attempt ${attempt}: ${formatReference(agent)} on ${formatReference(suite)} (${runId}${release.demo ? ', a demo' : ''})`,
    release.headline,
    `Gate: ${gateSentence(gate)}${release.override ? ' Its approvals are overrides.' : ''}`,
    ...release.companions.map(
      (other) => `Gate on ${formatReference(other.suite)}: ${gateSentence(other.gate)}`,
    ),
    columns(seats, '  '),
    ...(unfillable.length > 0
      ? [
          `Nobody can fill the seat for ${listed(unfillable)}. Add a reviewer, or see: trialgate release assign --help`,
        ]
      : []),
    `${await readDashboardUrl(context.database.read)}/releases/${id}`,
  ]
  present(options, release, () => terminalSafe(lines.join('\n')))
}

export function open(runId: string, options: OutputOptions & { note?: string }): Promise<void> {
  return withLocalContext(async (context) => {
    await presentRelease(
      context,
      options,
      await openRelease(context, { runId, note: options.note }),
    )
  })
}

export function status(
  releaseId: string,
  options: OutputOptions & { run?: string },
): Promise<void> {
  return withLocalContext(async (context) => {
    const release = await getRelease(context, { releaseId })
    if (options.run !== undefined && options.run !== release.runId) {
      const message = `Attempt ${release.attempt} of ${releaseId} is about ${release.runId}, not "${clip(options.run, 60)}".`
      throw new TrialgateError('conflict', message)
    }

    // Set first: a reader that leaves early ends the process with whatever code stands.
    process.exitCode = EXIT_BY_STATE[release.state]
    await presentRelease(context, options, release)
  })
}

export function assign(
  releaseId: string,
  domain: string,
  email: string,
  options: OutputOptions,
): Promise<void> {
  return withLocalContext(async (context) => {
    await presentRelease(context, options, await assignSeat(context, { releaseId, domain, email }))
  })
}

function describeReleases({ releases }: { releases: ListedRelease[] }): string {
  if (releases.length === 0) return 'No releases. Open one with: trialgate release open RUN'

  return columns([
    ['RELEASE', 'STATE', 'GATE', 'AGENT', 'SUITE', 'ATTEMPT', 'APPROVED'],
    ...releases.map(({ id, state, gate, agent, suite, attempt, seats, missing, demo }) => [
      id,
      RELEASE_LABELS[state],
      GATE_LABELS[gate.result],
      `${formatReference(agent)}${demo ? ' (demo)' : ''}`,
      formatReference(suite),
      String(attempt),
      `${seats - missing.length} of ${seats}`,
    ]),
  ])
}

type ListOptions = { state?: ReleaseState; domain?: string; agent?: string; limit?: number }

export function list(options: OutputOptions & ListOptions): Promise<void> {
  return withLocalContext(async (context) => {
    const { state, domain, agent: agentName, limit = Infinity } = options
    const releases: ListedRelease[] = []

    for (let page = 1; releases.length < limit; page++) {
      const found = await listReleases(context, {
        state,
        domain,
        agentName,
        page,
        pageSize: PAGE_SIZE,
      })
      releases.push(...found.releases)
      if (page * PAGE_SIZE >= found.total) break
    }
    present(options, { releases: releases.slice(0, limit) }, describeReleases)
  })
}

export function health(options: OutputOptions): Promise<void> {
  return withLocalContext(async (context) => {
    present(options, await getReviewHealth(context, {}), (found) =>
      [
        [
          ['Review records written', formatCount(found.recordsWritten)],
          ['Required reviews missing', formatCount(found.requiredMissing)],
          ['Partly reviewed and not ready', formatCount(found.partlyReviewed)],
        ],
        [
          ['DOMAIN', 'APPROVAL RATE', 'MISSING'],
          ...found.domains.map((row) => [
            row.name,
            describeApprovalRate(row),
            formatCount(row.missing),
          ]),
        ],
        [
          ['REVIEWER', 'APPROVAL RATE', 'CREDIT'],
          ...found.reviewers.map((row) => [
            row.name,
            describeApprovalRate(row),
            formatCount(row.credit),
          ]),
        ],
      ]
        .map((rows) => columns(rows))
        .join('\n\n'),
    )
  })
}

export function attest(releaseId: string): Promise<void> {
  return withLocalContext(async (context) => {
    present({ json: true }, await attestRelease(context, { releaseId }), () => '')
  })
}

export function key(options: OutputOptions): Promise<void> {
  return withLocalContext(async (context) => {
    present(options, await getPublicKey(context, {}), ({ publicKey }) => publicKey.trimEnd())
  })
}
