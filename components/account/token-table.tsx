'use client'

import type { ReactNode } from 'react'
import { type ActionOf, useAction } from '@/components/data/use-action'
import { Button } from '@/components/ui/button'
import { Problem } from '@/components/ui/problem'
import { Cell, Row, Table } from '@/components/ui/table'
import { visible } from '@/components/ui/visible'
import type { listTokens } from '@/lib/operations/list-tokens'
import type { OutputOf } from '@/lib/operations/operation'
import type { revokeToken } from '@/lib/operations/revoke-token'

type Props = OutputOf<typeof listTokens> & {
  showOwners?: boolean
  revoke: ActionOf<typeof revokeToken>
}

export function TokenTable({ tokens, showOwners = false, revoke }: Props): ReactNode {
  const revoking = useAction(revoke)
  if (tokens.length === 0) {
    return <p className="rounded-lg border px-3 py-2 text-muted">No tokens are in use.</p>
  }

  const columns = [
    { label: 'Name' },
    ...(showOwners ? [{ label: 'User' }] : []),
    { label: 'Scopes', className: 'w-80 max-md:hidden' },
    { label: 'Expires', className: 'w-28 max-sm:hidden' },
    { label: 'Action', className: 'w-22 text-right' },
  ]

  return (
    <>
      <Problem error={revoking.error} />
      <Table label="API tokens" columns={columns}>
        {tokens.map(({ id, name, email, scopes, expiresAt }) => (
          <Row key={id}>
            <Cell className="font-medium">{visible(name)}</Cell>
            {showOwners && <Cell>{email}</Cell>}
            <Cell className="text-muted max-md:hidden">{scopes.join(', ')}</Cell>
            <Cell className="text-muted max-sm:hidden">{expiresAt.slice(0, 10)}</Cell>
            <td className="pr-1 text-right">
              <Button
                variant="quiet"
                disabled={revoking.isPending}
                onClick={() => revoking.mutate({ tokenId: id })}
              >
                Revoke
              </Button>
            </td>
          </Row>
        ))}
      </Table>
    </>
  )
}
