import * as z from 'zod'
import { searchable } from '@/lib/db/catalog'
import { pageField, searchField } from './inputs'
import { defineOperation } from './operation'
import { pageAudit } from './page-audit'

const PAGE_SIZE = 50

/** The events that hold every word of `search`, in any case. */
export const searchAudit = defineOperation({
  permission: 'administer',
  input: z.object({ search: searchField.default(''), page: pageField }),

  handler({ database: { read } }, { search, page }) {
    // A pattern takes "%" for any text, and on PostgreSQL a backslash for an escape.
    const words = searchable(search)
      .split(/[\s%\\]+/)
      .filter(Boolean)
    const where = { AND: words.map((word) => ({ search: { contains: word } })) }
    return pageAudit(read, where, { page, pageSize: PAGE_SIZE })
  },
})
