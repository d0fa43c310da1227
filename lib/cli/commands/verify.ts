import { existsSync } from 'node:fs'
import { columns, type OutputOptions, present } from '@/lib/cli/output'
import { TrialgateError } from '@/lib/common/errors'
import { formatReference } from '@/lib/common/format'
import { diskSource } from '@/lib/files/file-source'
import { readAgent } from '@/lib/files/read-agent'
import { type Statement, verifyAttestation } from '@/lib/releases/attestation'
import { identify } from '@/lib/suites/identity'

/** A reference must match by name and version, and a file by its content too. */
async function demandAgent({ subject: [subject] }: Statement, agent: string): Promise<void> {
  const isReference = agent.includes('@') && !existsSync(agent)
  const file = isReference ? null : identify(await readAgent(diskSource(agent)))
  const name = file ? formatReference(file) : agent

  if (name !== subject.name) {
    throw new TrialgateError('conflict', `The attestation is about ${subject.name}, not ${name}.`)
  }
  if (file && file.contentHash !== subject.digest.sha256) {
    throw new TrialgateError(
      'conflict',
      `${agent}: Its content is not that of the ${name} which was approved.`,
    )
  }
}

function hashed(label: string, { name, digest }: Statement['subject'][0]): string[] {
  return [label, `${name} sha256:${digest.sha256}`]
}

function describe({ subject: [agent], predicate }: Statement): string {
  return columns([
    ['Signature', 'holds'],
    [
      'Release',
      `${predicate.release}, attempt ${predicate.attempt}, ready at ${predicate.attestedAt}`,
    ],
    hashed('Agent', agent),
    ...[predicate, ...predicate.companions].flatMap(({ suite, evidence }) => [
      hashed('Suite', suite),
      hashed('Evidence', evidence),
    ]),
    ...predicate.approvals.map(({ domain, reviewer, model, override }) => [
      override ? 'Override' : 'Approval',
      `${domain}: ${reviewer}${model ? ` (model ${model})` : ''}`,
    ]),
  ])
}

/** Opens no database, so it runs wherever the deployment does. */
export async function verify(
  file: string,
  options: OutputOptions & { key: string; agent?: string },
): Promise<void> {
  const statement = verifyAttestation(
    await diskSource(file).main(),
    await diskSource(options.key).main(),
  )
  if (options.agent !== undefined) await demandAgent(statement, options.agent)

  present(options, statement, describe)
}
