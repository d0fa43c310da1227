import * as z from 'zod'
import { TrialgateError } from '@/lib/common/errors'
import { searchCases } from '@/lib/db/case-grid'
import { headerOf } from '@/lib/db/catalog'
import { catalogEntry } from './catalog-entry'
import { idField, pageField, searchField } from './inputs'
import { defineOperation } from './operation'
import { pageCases } from './page-cases'

/** One version of a suite, with a page of its cases. */
export const getSuite = defineOperation({
  permission: 'read',
  input: z.object({ suiteId: idField, search: searchField.optional(), page: pageField }),

  async handler({ database: { read } }, { suiteId, search, page }) {
    const row = await read.suite.findUnique({ where: { id: suiteId } })
    if (!row) throw new TrialgateError('not_found', 'There is no such suite.')

    const positions = search ? await searchCases(read, suiteId, search) : null
    return {
      ...catalogEntry(row),
      header: headerOf(row),
      caseCount: row.caseCount,
      ...(await pageCases(read, row, positions, { page, pageSize: 50 })),
    }
  },
})
