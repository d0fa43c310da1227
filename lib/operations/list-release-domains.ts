import * as z from 'zod'
import { visibleReleases } from '@/lib/releases/load-release'
import { defineOperation } from './operation'

/** The domains that have a seat on any release. */
export const listReleaseDomains = defineOperation({
  permission: 'read',
  input: z.object({}),

  async handler({ database: { read } }) {
    const where = { release: await visibleReleases(read) }
    const seats = await read.releaseSeat.groupBy({ by: ['domain'], where })
    return { domains: seats.map(({ domain }) => domain).toSorted() }
  },
})
