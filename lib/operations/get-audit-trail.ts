import * as z from 'zod'
import { idField } from './inputs'
import { defineOperation } from './operation'
import { pageAudit } from './page-audit'

const MOST_EVENTS = 200

/** The latest events of one run or one release. */
export const getAuditTrail = defineOperation({
  permission: 'read',
  input: z.union([z.object({ runId: idField }), z.object({ releaseId: idField })]),

  handler: ({ database: { read } }, where) =>
    pageAudit(read, where, { page: 1, pageSize: MOST_EVENTS }),
})
