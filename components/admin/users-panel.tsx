'use client'

import { Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { Dialog } from '@/components/ui/dialog'
import { Cell, Row, Table } from '@/components/ui/table'
import { visible } from '@/components/ui/visible'
import { counted } from '@/lib/common/format'
import type { UserEntry } from '@/lib/operations/user-entry'
import { InviteForm, ManageForm, type UserTools } from './user-forms'

const COLUMNS = [
  { label: 'User' },
  { label: 'Roles', className: 'w-28 sm:w-56' },
  { label: 'Domains', className: 'max-md:hidden' },
  { label: 'Status', className: 'w-56 max-md:hidden' },
  { label: 'Action', className: 'w-20 text-right' },
]

function statusOf({ active, model, hasCredentials }: UserEntry): string {
  if (!active) return 'Deactivated'
  if (model !== null) return `Model: ${visible(model)}`
  return hasCredentials ? 'Active' : 'Signs in by link only'
}

export function UsersPanel({ users, ...tools }: UserTools & { users: UserEntry[] }): ReactNode {
  return (
    <section className="flex flex-col gap-2">
      <div className="flex items-center justify-between gap-4">
        <p className="text-muted">
          {counted(users.filter((user) => user.active).length, 'active user')}. A change holds from
          their next request.
        </p>
        <Dialog label="Invite" title="Invite a user" icon={Plus} variant="primary">
          {() => <InviteForm {...tools} />}
        </Dialog>
      </div>

      <Table label="Users" columns={COLUMNS}>
        {users.map((user) => (
          <Row key={user.id}>
            <Cell className={user.active ? 'font-medium' : 'text-muted line-through'}>
              {user.email}
            </Cell>
            <Cell>{user.roles.join(', ')}</Cell>
            <Cell className="max-md:hidden">{visible(user.domains.join(', '))}</Cell>
            <Cell className="text-muted max-md:hidden">{statusOf(user)}</Cell>
            <td className="pr-1 text-right">
              <Dialog label="Manage" title={user.email} variant="quiet">
                {(close) => <ManageForm user={user} close={close} {...tools} />}
              </Dialog>
            </td>
          </Row>
        ))}
      </Table>
    </section>
  )
}
