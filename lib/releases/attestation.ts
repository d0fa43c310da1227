import { createPublicKey, type KeyObject } from 'node:crypto'
import * as z from 'zod'
import { TrialgateError } from '@/lib/common/errors'
import { formatReference } from '@/lib/common/format'
import type { TextFile } from '@/lib/files/file-source'
import { type Envelope, envelopeSchema, seal, unseal } from './envelope'
import type { LoadedRelease, SubmittedRun } from './load-release'

const PAYLOAD_TYPE = 'application/vnd.in-toto+json'
const STATEMENT_TYPE = 'https://in-toto.io/Statement/v1'
const PREDICATE_TYPE = 'urn:trialgate:release:v1'

const resource = z.looseObject({ name: z.string(), digest: z.looseObject({ sha256: z.string() }) })

const runFields = { suite: resource, evidence: resource, gate: z.string() }

/** in-toto has readers let unknown fields pass. */
const statementSchema = z.looseObject({
  _type: z.literal(STATEMENT_TYPE),
  /** The agent alone, since a policy that matches a subject takes it as released. */
  subject: z.tuple([resource]),
  predicateType: z.literal(PREDICATE_TYPE),
  predicate: z.looseObject({
    release: z.string(),
    attempt: z.number(),
    ...runFields,
    companions: z.array(z.looseObject(runFields)),
    submittedBy: z.string(),
    attestedAt: z.string(),
    approvals: z.array(
      z.looseObject({
        domain: z.string(),
        reviewer: z.string(),
        model: z.string().nullable(),
        override: z.boolean(),
        reason: z.string(),
        at: z.string(),
      }),
    ),
  }),
})

export type Statement = z.infer<typeof statementSchema>

function describeRun({
  run,
  gate,
  submittedHash,
}: SubmittedRun): Statement['predicate']['companions'][number] {
  return {
    suite: { name: formatReference(run.suite), digest: { sha256: run.suite.contentHash } },
    evidence: { name: run.id, digest: { sha256: String(submittedHash) } },
    gate,
  }
}

/** An in-toto statement about a release that is ready, in a signed envelope. */
export function attest(loaded: LoadedRelease, privateKey: KeyObject): Envelope {
  const { release, attempt, run, decision } = loaded
  const [own, ...companions] = loaded.evidence
  const statement: Statement = {
    _type: STATEMENT_TYPE,
    subject: [{ name: formatReference(run.agent), digest: { sha256: run.agent.contentHash } }],
    predicateType: PREDICATE_TYPE,
    predicate: {
      release: release.id,
      attempt: attempt.number,
      ...describeRun(own),
      companions: companions.map(describeRun),
      submittedBy: attempt.submittedBy,
      attestedAt: new Date().toISOString(),
      approvals: decision.seats
        .flatMap((seat) => seat.approval ?? [])
        .map(({ domain, reviewer, model, override, reason, createdAt }) => ({
          domain,
          reviewer,
          model,
          override,
          reason: JSON.parse(reason),
          at: createdAt.toISOString(),
        })),
    },
  }

  return seal(PAYLOAD_TYPE, Buffer.from(JSON.stringify(statement)), privateKey)
}

function readOr<Value>(read: () => Value, complaint: string): Value {
  try {
    return read()
  } catch (cause) {
    throw new TrialgateError('invalid_input', complaint, { cause })
  }
}

/** The statement in `file`, if the key in `keyFile` signed it. Needs no database and no network. */
export function verifyAttestation(file: TextFile, keyFile: TextFile): Statement {
  const notAKey = `${keyFile.name}: This is not an Ed25519 public key. "trialgate release key" prints one.`
  const key = readOr(() => createPublicKey(keyFile.text), notAKey)
  if (key.asymmetricKeyType !== 'ed25519') throw new TrialgateError('invalid_input', notAKey)

  const envelope = readOr(
    () => envelopeSchema.parse(JSON.parse(file.text)),
    `${file.name}: This is not a DSSE envelope.`,
  )
  const body = unseal(envelope, key)
  if (body === null) {
    const message = `${file.name}: The signature does not hold. The file was changed, or another key signed it.`
    throw new TrialgateError('invalid_input', message)
  }

  return readOr(() => {
    z.literal(PAYLOAD_TYPE).parse(envelope.payloadType)
    return statementSchema.parse(JSON.parse(body.toString()))
  }, `${file.name}: It is signed, but it is not an attestation of a Trialgate release.`)
}
