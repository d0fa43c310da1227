'use client'

import { ShieldCheck } from 'lucide-react'
import { debounce, useQueryStates } from 'nuqs'
import type { ReactNode } from 'react'
import { AuditList } from '@/components/audit/audit-list'
import { type ActionOf, useAction } from '@/components/data/use-action'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { SearchBox } from '@/components/ui/filters'
import { Pagination } from '@/components/ui/pagination'
import { Problem } from '@/components/ui/problem'
import { counted } from '@/lib/common/format'
import type { AuditPage } from '@/lib/operations/page-audit'
import type { verifyAudit } from '@/lib/operations/verify-audit'
import { GoodNews } from './good-news'
import { AUDIT_PARAMS } from './params'

export function AuditPanel({
  events,
  total,
  pageSize,
  verify,
}: AuditPage & { verify: ActionOf<typeof verifyAudit> }): ReactNode {
  const [{ search, page }, setParams] = useQueryStates(AUDIT_PARAMS, { shallow: false })
  const verifying = useAction(verify)
  const check = verifying.data

  return (
    <section className="flex flex-col gap-2">
      <div className="flex flex-wrap items-center gap-2">
        <SearchBox
          label="Search the log"
          value={search}
          onChange={(text) =>
            void setParams({ search: text, page: 1 }, { limitUrlUpdates: debounce(150) })
          }
        />
        <Button
          icon={ShieldCheck}
          disabled={verifying.isPending}
          onClick={() => verifying.mutate({})}
        >
          Verify
        </Button>
        <Pagination
          noun="event"
          page={page}
          pageSize={pageSize}
          total={total}
          onChange={(next) => void setParams({ page: next })}
        />
      </div>

      <Problem
        error={verifying.error ?? (check?.problem && `The audit log is broken. ${check.problem}`)}
      />
      {check?.intact && (
        <GoodNews>
          The log is intact: {counted(check.events, 'event')}. Its head is {check.head}.
        </GoodNews>
      )}

      {events.length === 0 ? (
        <EmptyState title="No event fits this search">
          It covers who acted, the action, its subject and details, and the ids of runs and
          releases.
        </EmptyState>
      ) : (
        <AuditList events={events} linked />
      )}
    </section>
  )
}
