import { createPublicKey } from 'node:crypto'
import * as z from 'zod'
import { TrialgateError } from '@/lib/common/errors'
import { attest } from '@/lib/releases/attestation'
import { keyIdOf } from '@/lib/releases/envelope'
import { RELEASES } from '@/lib/releases/load-release'
import { viewRelease } from '@/lib/releases/release-view'
import { auditRelease, settleRelease } from '@/lib/releases/settle-release'
import { signingKey } from '@/lib/releases/signing-key'
import { checkRelease } from './check-release'
import { idField } from './inputs'
import { defineOperation } from './operation'

/** Signs a statement that a release is ready, after checking all its evidence. */
export const attestRelease = defineOperation({
  permission: 'read',
  input: z.object({ releaseId: idField }),

  async handler({ database, actor }, { releaseId }) {
    const checked = await checkRelease(database, releaseId, 'always')

    return database.write(RELEASES, async (transaction) => {
      const loaded = await settleRelease(transaction, releaseId, actor.name)

      if (loaded.release.demo) {
        throw new TrialgateError('conflict', 'A demo release is never signed.')
      }
      if (loaded.decision.state !== 'ready') {
        const { headline } = await viewRelease(transaction, loaded)
        throw new TrialgateError('conflict', `Only a ready release is signed. ${headline}`)
      }
      if (loaded.attempt.number !== checked.attempt.number) {
        throw new TrialgateError('conflict', 'A new attempt began during the check. Try again.')
      }

      const envelope = attest(loaded, await signingKey(transaction, actor.name))
      await auditRelease(transaction, loaded, { actor: actor.name, action: 'release.attest' })
      return envelope
    })
  },
})

/** The key that checks this installation's attestations. */
export const getPublicKey = defineOperation({
  permission: 'read',
  input: z.object({}),

  async handler({ database, actor }) {
    const key = createPublicKey(
      await database.write(RELEASES, (transaction) => signingKey(transaction, actor.name)),
    )
    return { keyId: keyIdOf(key), publicKey: String(key.export({ type: 'spki', format: 'pem' })) }
  },
})
