import * as z from 'zod'
import { TrialgateError } from '@/lib/common/errors'
import { clip } from '@/lib/common/format'
import { didYouMean } from '@/lib/common/nearest'
import { SETTING_KEYS, SETTINGS } from '@/lib/db/admin-settings'
import { appendAudit } from '@/lib/db/audit'
import { validate, valueDocument } from '@/lib/files/document'
import { defineOperation } from './operation'

/** Sets one of the settings in `SETTINGS`. A null value unsets it. */
export const setSetting = defineOperation({
  permission: 'administer',
  input: z.object({ key: z.string(), value: z.string().trim().max(2000).nullable() }),

  async handler({ database, actor }, { value, ...input }) {
    const key = SETTING_KEYS.find((known) => known === input.key)
    if (key === undefined) {
      const hint = didYouMean(input.key, SETTING_KEYS) || ` There are: ${SETTING_KEYS.join(', ')}.`
      throw new TrialgateError('invalid_input', `Unknown setting "${clip(input.key, 60)}".${hint}`)
    }
    if (value !== null) validate<unknown>(valueDocument(key, value), SETTINGS[key].schema)

    await database.write(`setting:${key}`, async (transaction) => {
      const from = (await transaction.setting.findUnique({ where: { key } }))?.value ?? null
      if (from === value) return

      await transaction.setting.deleteMany({ where: { key } })
      if (value !== null) await transaction.setting.create({ data: { key, value } })
      await appendAudit(transaction, {
        actor: actor.name,
        action: 'setting.set',
        subject: key,
        details: { from, to: value },
      })
    })
    return { key, value }
  },
})
