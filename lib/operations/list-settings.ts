import * as z from 'zod'
import { SETTING_KEYS, SETTINGS } from '@/lib/db/admin-settings'
import { defineOperation } from './operation'

export const listSettings = defineOperation({
  permission: 'administer',
  input: z.object({}),

  async handler({ database: { read } }) {
    const rows = await read.setting.findMany({ where: { key: { in: SETTING_KEYS } } })
    const settings = SETTING_KEYS.map((key) => ({
      key,
      value: rows.find((row) => row.key === key)?.value ?? null,
      label: SETTINGS[key].label,
      description: SETTINGS[key].description,
    }))
    return { settings }
  },
})
