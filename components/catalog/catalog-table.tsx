import Link from 'next/link'
import type { ReactNode } from 'react'
import { EmptyState } from '@/components/ui/empty-state'
import { Reference } from '@/components/ui/reference'
import { Cell, Row, ROW_LINK, Table } from '@/components/ui/table'
import { Tag } from '@/components/ui/tag'
import { TimeAgo } from '@/components/ui/time-ago'
import { visible } from '@/components/ui/visible'
import type { CatalogEntry } from '@/lib/operations/catalog-entry'

export type Kind = 'suite' | 'agent'

type Entry = CatalogEntry & { description: string; facts: string }

/** One row for each name, showing its highest version. `entries` come in catalog order. */
export function CatalogTable({
  kind,
  entries,
}: {
  kind: Kind
  entries: readonly Entry[]
}): ReactNode {
  const names = new Map<string, { entry: Entry; versions: number }>()
  for (const entry of entries) {
    const known = names.get(entry.name) ?? { entry, versions: 0 }
    names.set(entry.name, { ...known, versions: known.versions + 1 })
  }

  if (names.size === 0) {
    return (
      <EmptyState title={`No ${kind}s yet`}>
        Upload a file. &quot;trialgate init&quot; writes one to start from.
      </EmptyState>
    )
  }

  const columns = [
    { label: 'Name', className: 'md:w-80' },
    { label: 'Description', className: 'max-md:hidden' },
    { label: kind === 'suite' ? 'Size' : 'Model', className: 'w-40 md:w-56' },
    { label: 'Versions', className: 'w-22 text-right max-md:hidden' },
    { label: 'Added', className: 'w-28 text-right max-md:hidden' },
  ]

  return (
    <Table label={`All ${kind}s`} columns={columns}>
      {[...names.values()].map(({ entry, versions }) => (
        <Row key={entry.id}>
          <Cell>
            <Link href={`/${kind}s/${entry.id}`} prefetch={false} className={ROW_LINK}>
              <Reference of={entry} />
            </Link>{' '}
            {entry.bundled && <Tag>Bundled</Tag>}
          </Cell>
          <Cell className="text-muted max-md:hidden">{visible(entry.description)}</Cell>
          <Cell>{entry.facts}</Cell>
          <Cell className="text-right max-md:hidden">{versions}</Cell>
          <Cell className="text-right text-muted max-md:hidden">
            <TimeAgo time={entry.createdAt} />
          </Cell>
        </Row>
      ))}
    </Table>
  )
}
