'use client'

import Link from 'next/link'
import type { ReactNode } from 'react'
import { type ActionOf, useAction } from '@/components/data/use-action'
import { Button } from '@/components/ui/button'
import { Input } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { Problem } from '@/components/ui/problem'
import { Section } from '@/components/ui/section'
import { Cell, Row, Table } from '@/components/ui/table'
import { TimeAgo } from '@/components/ui/time-ago'
import { formatCount } from '@/lib/common/format'
import type { allowOrigin } from '@/lib/operations/allow-origin'
import type { getAllowlist } from '@/lib/operations/get-allowlist'
import type { OutputOf } from '@/lib/operations/operation'
import type { tryUrl } from '@/lib/operations/try-url'
import { GoodNews } from './good-news'

type Allowlist = OutputOf<typeof getAllowlist>
type Commands = { allow: ActionOf<typeof allowOrigin>; tryOut: ActionOf<typeof tryUrl> }

const ORIGIN_COLUMNS = [
  { label: 'Origin' },
  { label: 'Source', className: 'w-48 max-sm:hidden' },
  { label: 'Action', className: 'w-22 text-right' },
]

const REFUSAL_COLUMNS = [
  { label: 'Origin' },
  { label: 'Last for', className: 'w-44 max-sm:hidden' },
  { label: 'Times', className: 'w-16 text-right max-sm:hidden' },
  { label: 'When', className: 'w-26' },
  { label: 'Action', className: 'w-18 text-right' },
]

function UrlForm({
  label,
  hint,
  button,
  onSubmit,
}: {
  label: string
  hint: string
  button: string
  onSubmit: (url: string) => void
}): ReactNode {
  return (
    <Form onSubmit={(values) => onSubmit(values('url'))}>
      <div className="grid grid-cols-[1fr_auto] items-start gap-2 *:last:mt-6">
        <Input
          label={label}
          name="url"
          required
          autoComplete="off"
          placeholder="https://models.example.com"
          hint={hint}
        />
        <Button type="submit">{button}</Button>
      </div>
    </Form>
  )
}

function Origins({ origins, allow }: Pick<Allowlist & Commands, 'origins' | 'allow'>): ReactNode {
  const allowing = useAction(allow)

  return (
    <div className="flex min-w-0 flex-col gap-3">
      <UrlForm
        label="Allow an origin"
        hint="One exact scheme, host and port. Trialgate calls nothing else."
        button="Add"
        onSubmit={(origin) => allowing.mutate({ origin })}
      />
      <Problem error={allowing.error} />

      <Table label="Allowed origins" columns={ORIGIN_COLUMNS}>
        {origins.map(({ origin, source, removable }) => (
          <Row key={`${origin} ${source}`}>
            <Cell title={origin}>{origin}</Cell>
            <Cell className="text-muted max-sm:hidden">{source}</Cell>
            <td className="pr-1 text-right">
              {removable && (
                <Button variant="quiet" onClick={() => allowing.mutate({ origin, allowed: false })}>
                  Remove
                </Button>
              )}
            </td>
          </Row>
        ))}
      </Table>
    </div>
  )
}

function Refusals({
  refusals,
  allow,
}: Pick<Allowlist & Commands, 'refusals' | 'allow'>): ReactNode {
  const allowing = useAction(allow)
  if (refusals.length === 0) {
    return <p className="rounded-lg border px-3 py-2 text-muted">Nothing has been refused.</p>
  }

  return (
    <>
      <Problem error={allowing.error} />
      <Table label="Recent refusals" columns={REFUSAL_COLUMNS}>
        {refusals.map(({ origin, actor, runId, count, lastAt, listed }) => (
          <Row key={origin}>
            <td className="px-3 wrap-anywhere">{origin}</td>
            <Cell className="text-muted max-sm:hidden">
              {runId === null ? (
                actor
              ) : (
                <Link
                  href={`/runs/${runId}`}
                  prefetch={false}
                  className="text-accent hover:underline"
                >
                  {runId}
                </Link>
              )}
            </Cell>
            <Cell className="text-right max-sm:hidden">{formatCount(count)}</Cell>
            <Cell className="text-muted">
              <TimeAgo time={lastAt} />
            </Cell>
            <td className="pr-1 text-right">
              {listed ? (
                <span className="px-2 text-muted">Listed</span>
              ) : (
                <Button variant="quiet" onClick={() => allowing.mutate({ origin })}>
                  Allow
                </Button>
              )}
            </td>
          </Row>
        ))}
      </Table>
    </>
  )
}

export function AllowlistPanel({
  origins,
  refusals,
  allow,
  tryOut,
}: Allowlist & Commands): ReactNode {
  const trying = useAction(tryOut)

  return (
    <div className="grid items-start gap-8 xl:grid-cols-2">
      <Origins origins={origins} allow={allow} />

      <div className="flex min-w-0 flex-col gap-3">
        <UrlForm
          label="Try a URL"
          hint="Nothing is looked up or connected to."
          button="Try"
          onSubmit={(url) => trying.mutate({ url })}
        />
        <Problem error={trying.error ?? trying.data?.refusal} />
        {trying.data?.refusal === null && (
          <GoodNews>
            {trying.data.origin} is on the allowlist. The address that it leads to is checked on
            each connection.
          </GoodNews>
        )}

        <Section title="Recent refusals">
          <Refusals refusals={refusals} allow={allow} />
        </Section>
      </div>
    </div>
  )
}
