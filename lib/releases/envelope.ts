import { createPublicKey, type KeyObject, sign, verify } from 'node:crypto'
import * as z from 'zod'
import { sha256 } from '@/lib/common/hash'

/** The DSSE envelope, version 1, signed with Ed25519. */

export const envelopeSchema = z.object({
  payloadType: z.string(),
  payload: z.string(),
  signatures: z.array(z.object({ keyid: z.string().optional(), sig: z.string() })),
})

export type Envelope = z.infer<typeof envelopeSchema>

/** The bytes that are signed, which bind the type to the body. */
export function preAuthenticationEncoding(type: string, body: Buffer): Buffer {
  return Buffer.concat([
    Buffer.from(`DSSEv1 ${Buffer.byteLength(type)} ${type} ${body.length} `),
    body,
  ])
}

export function keyIdOf(publicKey: KeyObject): string {
  return sha256(publicKey.export({ type: 'spki', format: 'der' }))
}

export function seal(payloadType: string, body: Buffer, privateKey: KeyObject): Envelope {
  const signature = sign(null, preAuthenticationEncoding(payloadType, body), privateKey)

  return {
    payloadType,
    payload: body.toString('base64'),
    signatures: [
      { keyid: keyIdOf(createPublicKey(privateKey)), sig: signature.toString('base64') },
    ],
  }
}

/** The body, or null unless `publicKey` signed it. Node reads both base64 alphabets, as DSSE asks. */
export function unseal(envelope: Envelope, publicKey: KeyObject): Buffer | null {
  const body = Buffer.from(envelope.payload, 'base64')
  const signed = preAuthenticationEncoding(envelope.payloadType, body)
  const holds = envelope.signatures.some(({ sig }) =>
    verify(null, signed, publicKey, Buffer.from(sig, 'base64')),
  )

  return holds ? body : null
}
