import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject } from 'node:crypto'
import { appendAudit } from '@/lib/db/audit'
import type { Transaction } from '@/lib/db/database'
import { keyIdOf } from './envelope'

const key = 'signingKey'

/** The installation's Ed25519 key, made at its first use. Call it under the releases' lock. */
export async function signingKey(transaction: Transaction, actor: string): Promise<KeyObject> {
  const stored = await transaction.releaseSecret.findUnique({ where: { key } })
  if (stored) return createPrivateKey(stored.value)

  const { privateKey } = generateKeyPairSync('ed25519')
  const value = String(privateKey.export({ type: 'pkcs8', format: 'pem' }))
  await transaction.releaseSecret.createMany({ data: { key, value } })

  const subject = keyIdOf(createPublicKey(privateKey))
  await appendAudit(transaction, { actor, action: 'signing-key.create', subject })
  return privateKey
}
