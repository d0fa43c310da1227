import { generateKeyPairSync } from 'node:crypto'
import { expect, test } from 'vitest'
import { verifyAttestation } from './attestation'
import { preAuthenticationEncoding, seal, unseal } from './envelope'

const { privateKey, publicKey } = generateKeyPairSync('ed25519')

test("the signed bytes are those of DSSE's own example, with lengths in bytes", () => {
  const encode = (body: string) =>
    String(preAuthenticationEncoding('http://example.com/HelloWorld', Buffer.from(body)))

  expect(encode('hello world')).toBe('DSSEv1 29 http://example.com/HelloWorld 11 hello world')
  expect(encode('é')).toBe('DSSEv1 29 http://example.com/HelloWorld 2 é')
})

test('an envelope opens in either base64 alphabet, and not once anything in it has changed', () => {
  const body = Buffer.from([0xfb, 0xff, 0xfe])
  const envelope = seal('some/type', body, privateKey)

  expect(unseal({ ...envelope, payload: body.toString('base64url') }, publicKey)).toEqual(body)
  expect(unseal(envelope, generateKeyPairSync('ed25519').publicKey)).toBeNull()

  for (const change of [
    { payload: 'AAAA' },
    { payloadType: 'other/type' },
    { signatures: [] },
    { signatures: [{ sig: '' }] },
  ]) {
    expect(unseal({ ...envelope, ...change }, publicKey)).toBeNull()
  }
})

test('something else that the same key signed is no attestation', () => {
  const text = JSON.stringify(seal('application/vnd.in-toto+json', Buffer.from('{}'), privateKey))
  const key = { name: 'key', text: String(publicKey.export({ type: 'spki', format: 'pem' })) }

  expect(() => verifyAttestation({ name: 'file', text }, key)).toThrow('not an attestation')
})
